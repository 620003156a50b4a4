# frozen_string_literal: true

require "support/drop_in_case"

# What opencl_ruby_ffi let pass warns once and goes on. What would be unsafe still raises.
class ToleranceTest < DropInCase
  parallelize_me!

  isolated "each unknown option warns once and is ignored" do
    target = blank(4)

    assert_warns_once("blokcing", "blocking") { queue.enqueue_read_buffer(ints(7), target, blokcing: 1) }
    assert_warns_once("local_size") { program.add(queue, [1], ints(1), 1, local_size: [1]) }
    queue.finish
    assert_equal [7], target.unpack("l")
  end

  isolated "a scalar of another kind and the same size warns once and its bits are passed" do
    values = ints(0)

    assert_warns_once("add", "amount") { program.add(queue, [1], values.fill(0), OpenCL::Float1.new(1.5)) }
    assert_equal [1.5].pack("f"), values.read
  end

  isolated "a buffer of another element type warns once and is used" do
    floats = zeros(1, :float)

    assert_warns_once("add", "values") { program.add(queue, [1], floats, 1) }
    assert_equal [3], floats.read.unpack("l")
  end

  isolated "a scalar of another size still raises" do
    assert_error(TypeError, "add", "amount") { program.add(queue, [1], ints(1), OpenCL::Long1.new(1)) }
  end

  isolated "the methods that opencl_ruby_ffi lacks stay strict" do
    assert_error(ArgumentError, "typ") { OpenCL.array([1], typ: :float) }
    assert_error(ArgumentError, "optoins") { OpenCL.build("", optoins: "") }
    assert_error(TypeError, 1.5) { ints(1).read(size: 1.5) }
    assert_error(ArgumentError, "local_size") { program[:add].call(queue, 1, ints(1), 1, local_size: 1) }
    assert_error(TypeError, "float") { program.add(queue, 1, OpenCL::NDArray.zeros(1), 1) }
    assert_error(TypeError, 1.5) { OpenCL.local(1.5) }
    assert_error(TypeError, "float") { OpenCL::ElementwiseKernel.new("int *x", "x[i] = 1").call(zeros(1, :float)) }
  end

  isolated "a correct script hears nothing" do
    values = ints(1)

    assert_silent { program.add(queue, [1], values, OpenCL::Int.new(2), local_work_size: [1]) }
    assert_equal [3], values.to_a
  end

  private

  def assert_warns_once(*mentions, &)
    first, *later = Array.new(3) { capture_io(&).last }

    assert_mentions first, *mentions
    assert_equal ["", ""], later
  end
end
