# frozen_string_literal: true

require "test_helper"

class VectorsTest < ClverbsTest
  Types::SCALARS.each do |scalar|
    define_method("test_#{scalar.name}_values_of_every_width_hold_their_lanes_as_c_does") do
      Types::WIDTHS.each do |width|
        lanes = scalar.samples(width, random)
        value = scalar.wrapper(width).new(*lanes)

        assert_equal lanes, value.to_a
        assert_equal scalar.pack_element(lanes), value.to_binary
        assert_equal scalar.size(width), scalar.wrapper(width).size
      end
    end

    next unless scalar.range

    define_method("test_#{scalar.name}_values_refuse_floats_and_what_does_not_fit") do
      assert_raises(RangeError) { scalar.wrapper(1).new((-scalar.range.size / 2) - 1) }
      assert_raises(RangeError) { scalar.wrapper(2).new(0, scalar.range.end + 1) }
      assert_refused_unless_drop_in(TypeError, scalar.name, 1.5) { scalar.wrapper(1).new(1.5) }
    end

    next unless scalar.range.begin.zero?

    define_method("test_#{scalar.name}_values_refuse_negative_numbers") do
      assert_refused_unless_drop_in(RangeError, scalar.name, -1) { scalar.wrapper(1).new(-1) }
    end
  end

  def test_lanes_are_read_by_name_and_by_index
    value = OpenCL::Int16.new(*100..115)

    assert_equal [100, 109, 110, 115], [value.s0, value.s9, value.sa, value.sf]
    assert_equal [101, 102], [value[:s1], value[2]]
    refute_respond_to OpenCL::Int2.new, :s2
  end

  def test_lanes_can_be_assigned
    value = OpenCL::UChar2.new(1, 2)
    value.s0 = 7
    value[:s1] = 9

    assert_raises(RangeError) { value.s0 = 256 }
    assert_equal [7, 9], value.to_a
  end

  def test_missing_lanes_are_zero_and_extra_ones_are_refused
    assert_equal [0.0] * 4, OpenCL::Float4.new.to_a
    assert_equal [5, 0], OpenCL::Int2.new(5).to_a
    assert_raises(ArgumentError) { OpenCL::Int2.new(1, 2, 3) }
  end

  def test_a_name_without_a_width_makes_a_scalar
    assert_equal [7].pack("l"), OpenCL::Int.new(7).to_binary
    assert_equal [1.5].pack("f"), OpenCL::Float.new(1.5).to_binary
  end

  def test_values_are_equal_when_type_and_lanes_are
    assert_equal OpenCL::Int2.new(1, 2), OpenCL::Int2.new(1, 2)
    refute_equal OpenCL::Int2.new(1, 2), OpenCL::Int2.new(1, 3)
    refute_equal OpenCL::Int2.new(1, 2), OpenCL::UInt2.new(1, 2)
  end

  def test_floats_round_to_their_precision
    assert_equal [0.1].pack("f").unpack1("f"), OpenCL::Float1.new(0.1).s0
    assert_equal [3.0].pack("d"), OpenCL::Double1.new(3).to_binary
  end

  def test_halves_round_to_nearest_even_and_keep_special_values
    {
      1.5 => 0x3E00, 65_504.0 => 0x7BFF, 2.0**-24 => 0x0001, -0.0 => 0x8000, Float::INFINITY => 0x7C00,
      2049.0 => 0x6800, 2051.0 => 0x6802, 2049.0000001 => 0x6801
    }.each { |number, bits| assert_equal bits, OpenCL::Half1.new(number).to_binary.unpack1("S"), number }
    assert_predicate OpenCL::Half1.new(Float::NAN).s0, :nan?
  end

  def test_an_integer_is_a_halfs_value
    assert_equal 1023.0, OpenCL::Half1.new(1023).s0
    return if DROP_IN # which takes larger ones for bits

    assert_equal [2048.0, 2052.0, 65_504.0], OpenCL::Half3.new(2049, 2051, 65_504).to_a
  end

  def test_inspect_shows_type_and_lanes
    assert_mentions OpenCL::Int2.new(3, -4).inspect, "Int2", "3, -4"
  end
end
