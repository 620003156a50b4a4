# frozen_string_literal: true

require_relative "fabric_case"

class FabricHeatMapTest < FabricCase
  MARKUP = "</script><b>&\"x\"<!--"

  def test_a_small_matrix_is_a_table_of_figures
    html = recorded(3) { |*link| { [0, 1] => 10, [1, 2] => "down" }.fetch(link, 100) }.to_html

    assert_equal [%w[own -], %w[slow 10.0], %w[fine 100], %w[fine 100], %w[own -], %w[failed X],
                  %w[fine 100], %w[fine 100], %w[own -]], html.scan(/<td class="(\w+) shade\d+">(.*?)</)
    refute_includes html, "<script"
  end

  def test_a_large_matrix_is_data_for_the_canvas
    data = canvas_data(recorded(30) { |from, to| from == 7 || [from, to] == [2, 9] ? 1 : 100 }.to_html)
    colours = data["shades"].map { |row| row.chars.map { data["palette"].fetch(_1.to_i(36)) } }
    slow = [*0...30].product([*0...30]).select { |from, to| part(:RailMap)::SLOW.include?(colours[from][to]) }

    assert_equal [[2, 9], *([*0...30] - [7]).map { [7, _1] }], slow
    assert_equal [[7], [[2, 9]]], data.values_at("flagged", "rings")
  end

  def test_names_and_errors_stay_text_and_nothing_is_loaded
    small, large = [3, 30].map do |size|
      recorded(size, hosts: [MARKUP] * size) { |*link| link == [0, 1] ? MARKUP : 100 }.to_html
    end

    [small, large].each do |html|
      refute_match(/<b>|<!--|https?:|\b(src|href)=|url\(|@import|innerHTML/, html)
      assert_includes html, "&lt;/script&gt;&lt;b&gt;&amp;&quot;x&quot;"
    end
    assert_equal [MARKUP], canvas_data(large)["hosts"].uniq
  end

  def test_each_rail_has_a_map_and_a_devices_name_stays_text
    [3, 30].each do |size|
      ports = ->(_) { [port(MARKUP), port("b")] }
      html = recorded(size, ports:) { |from, _, rail| rail > from ? 1 : 100 }.to_html

      assert_equal 2, html.scan(size == 3 ? "<table>" : "<canvas>").size
      refute_match(/<b>|<!--/, html)
    end
  end

  def test_a_long_latency_is_shaded_as_slow
    html = recorded(3, test: "write_lat") { |*link| { [0, 1] => 50, [0, 2] => 0 }.fetch(link, 2) }.to_html

    assert_equal [%w[slow 0 50.0]], html.scan(/<td class="(slow) shade(\d+)">(.*?)</)
  end

  private

  def canvas_data(html) = JSON.parse(html[%r{class="data">(.*?)</script>}m, 1])
end
