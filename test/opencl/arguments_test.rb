# frozen_string_literal: true

require "test_helper"

class ArgumentsTest < ClverbsTest
  # Takes part in the argument protocol, and notes what it was told.
  class Adapter
    attr_reader :writable

    def initialize(value)
      @value = value
    end

    def to_kernel_argument(writable)
      @writable = writable
      @value
    end
  end

  def test_nil_is_a_null_pointer
    out = zeros(1)

    program.is_null(queue, 1, nil, out)
    assert_equal [1], out.to_a
    program.is_null(queue, 1, ints(0), out)
    assert_equal [2], out.to_a
  end

  def test_an_object_converts_itself_knowing_whether_it_may_be_written
    out = zeros(1)
    source, table, target = [ints(5), ints(6, 7), out].map { |buffer| Adapter.new(buffer) }

    program.copy(queue, 1, source, target)
    assert_equal [5], out.to_a
    program.look_up(queue, 1, table, target)
    assert_equal [7], out.to_a
    assert_equal [false, false, true], [source, table, target].map(&:writable)
  end

  def test_an_object_may_convert_itself_to_a_number
    values = ints(1)
    program.add(queue, 1, values, Adapter.new(4))

    assert_equal [5], values.to_a
  end

  def test_a_wrong_count_names_the_kernel_and_its_parameters
    assert_error(ArgumentError, "add", "amount") { program.add(queue, 1, ints(1)) }
    assert_error(ArgumentError, "add", "amount") { program.add(queue, 1, ints(1), 1, 2) }
    assert_error(ArgumentError, "add", "amount") { program.create_kernel("add").set_args(ints(1)) }
  end

  def test_a_value_parameter_refuses_other_kinds
    [1.5, nil, true, :one, [1, 2], ints(1), OpenCL.local(4), OpenCL::Long1.new(1)].each do |wrong|
      assert_error(TypeError, "add", "amount") { program.add(queue, 1, ints(1), wrong) }
    end
  end

  def test_a_pointer_parameter_refuses_other_kinds
    [1, 1.5, [1], blank(8), OpenCL.local(4), queue].each do |wrong|
      assert_error(TypeError, "add", "values") { program.add(queue, 1, wrong, 1) }
    end
  end

  def test_a_local_parameter_refuses_other_kinds
    [16, ints(1)].each do |wrong|
      assert_error(TypeError, "reverse", "scratch") { program.reverse(queue, 1, ints(1), wrong) }
    end
  end

  def test_a_vector_or_packed_string_of_the_wrong_length_is_refused
    [[1, 2, 3], [1, 2, 3, 4, 5], 1, blank(12), OpenCL::Int2.new].each do |wrong|
      assert_error([TypeError, ArgumentError], "sum_lanes", "lanes") { program.sum_lanes(queue, 1, zeros(1), wrong) }
    end
  end

  def test_a_typed_scalar_of_another_kind_is_a_mistake
    assert_refused_unless_drop_in(TypeError, "add", "amount") { program.add(queue, 1, ints(1), OpenCL::Float1.new(1)) }
  end

  def test_a_buffer_of_another_element_type_is_a_mistake
    floats = zeros(1, :float)

    assert_refused_unless_drop_in(TypeError, "add", "values", "float") { program.add(queue, 1, floats, 1) }
  end

  def test_untyped_byte_and_same_scalar_buffers_suit_an_int_pointer
    [context.create_buffer(8), zeros(8, :uchar), zeros(8, :char), zeros(1, :int2)].each do |buffer|
      program.add(queue, 2, buffer.write([1, 2].pack("l*")), 10)

      assert_equal [11, 12], buffer.read.unpack("l*")
    end
  end

  def test_any_buffer_suits_a_byte_pointer
    out = zeros(1)
    program.first_byte(queue, 1, OpenCL.buffer([0.1], type: :float), out)

    assert_equal [[0.1].pack("f").getbyte(0)], out.to_a
  end

  def test_a_refused_launch_runs_nothing_and_spoils_no_later_one
    values = ints(1)

    assert_raises(RangeError) { program.add(queue, 1, values, 2**31) }
    program.add(queue, 1, values, 1)
    assert_equal [2], values.to_a
  end
end
