# frozen_string_literal: true

require_relative "fabric_case"

class FabricRailLayoutTest < FabricCase
  def test_a_port_that_is_down_leaves_a_gap_and_shifts_no_other
    assert_equal [%w[a a a], ["b", nil, "b"], %w[c c c]], rails(%w[a b c], %w[a c], %w[a b c])
    assert_equal [["a", nil], %w[b b]], rails(%w[a b], %w[b])
  end

  def test_adapters_with_other_names_meet_in_their_order
    assert_equal [%w[a x a], %w[b y b]], rails(%w[a b], %w[x y], %w[a b])
  end

  def test_a_spare_adapter_does_not_hide_one_that_is_down
    assert_equal [%w[a a a], ["b", nil, "b"], %w[c c c]], rails(%w[a b c], %w[a c d], %w[a b c])
  end

  def test_a_spare_adapter_in_one_node_makes_no_rail
    assert_equal [%w[b b b]], rails(%w[a b], %w[b], %w[b])
  end

  def test_ranks_without_ports_still_have_a_rail_to_fail_on
    assert_equal [[nil, nil]], rails([], [])
  end

  private

  def rails(*devices)
    layout = part(:RailLayout).new(devices.map { |names| names.map { port(_1) } })
    Array.new(layout.size) { |rail| layout.ports(rail).map { _1&.fetch(:device) } }
  end
end
