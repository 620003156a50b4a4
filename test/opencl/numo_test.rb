# frozen_string_literal: true

require "test_helper"
require "support/numo_stand_in"

class NumoTest < ClverbsTest
  def test_an_array_gives_its_type_to_the_buffer
    floats = OpenCL.buffer(Numo::SFloat[1.5, 2.5])
    shorts = OpenCL.buffer(Numo::Int16[-1, 2])

    assert_equal [:float, [1.5, 2.5]], [floats.element_type, floats.to_a]
    assert_equal [:short, [-1, 2]], [shorts.element_type, shorts.to_a]
  end

  def test_an_array_is_filled_by_the_time_a_wait_returns
    [Numo::SFloat[0, 0], Numo::SFloat.new(2)].each do |target|
      queue.enqueue_read_buffer(zeros(2, :float).write(Numo::SFloat[3, 4]), target).wait

      assert_equal [3.0, 4.0], target.to_a
    end
  end

  def test_a_partial_read_keeps_the_rest
    target = Numo::Int16[7, 7, 7]
    OpenCL.buffer([1, 2, 3], type: :short).read(into: target, size: 4)

    assert_equal [1, 2, 7], target.to_a
  end

  def test_bits_are_a_byte_each_on_the_device
    bits = [1, 0, 1, 1, 0, 0, 0, 0, 1]

    assert_equal bits, OpenCL.buffer(Numo::Bit[*bits]).to_a
    assert_equal bits, OpenCL.buffer(bits, type: :uchar).read(into: Numo::Bit.new(9)).to_a
    assert_error(RangeError, 2, "Numo::Bit") { OpenCL.buffer([2], type: :uchar).read(into: Numo::Bit.new(1)) }
  end

  def test_doubles_do_not_pass_for_floats
    assert_error(TypeError, "double", "float") { zeros(2, :float).write(Numo::DFloat[1]) }
    assert_refused_unless_drop_in(TypeError, "double") { queue.enqueue_write_buffer(zeros(2, :float), Numo::DFloat[1]) }
    assert_error(TypeError, "uchar", "float") { OpenCL.buffer(Numo::UInt8[1, 2, 3, 4], type: :float) }
    assert_error(TypeError, "objects") { OpenCL.buffer(Numo::RObject[1]) }
  end

  isolated "a script may include Numo" do
    Object.include(Numo)
    target = OpenCL.buffer(Numo::Int32[1, 2]).read(into: Numo::Int32.new(2))

    assert_equal [[1, 2], [2, 4]], [target.to_a, (OpenCL.array(target) * 2).to_numo.to_a]
  end
end
