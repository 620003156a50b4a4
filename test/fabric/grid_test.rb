# frozen_string_literal: true

require_relative "fabric_case"

class FabricGridTest < FabricCase
  def test_a_large_matrix_shrinks_without_hiding_a_slow_link
    lines = recorded(66) { |*link| link == [21, 41] ? 1 : 100 }.to_text.lines(chomp: true)

    assert_equal ["20 node20 #{"." * 20}*#{"." * 12}"], lines.grep(/node.*\*/)
  end
end
