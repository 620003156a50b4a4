# frozen_string_literal: true

require "test_helper"

class KernelTest < ClverbsTest
  def test_a_kernel_describes_its_parameters
    kernel = program[:saxpy]

    assert_equal ["saxpy", "saxpy", 3], [kernel.name, kernel.function_name, kernel.num_args]
    assert_equal %w[factor xs ys], kernel.args.map(&:name)
    assert_equal %w[float float* float*], kernel.args.map(&:type_name)
    assert_equal(%w[PRIVATE GLOBAL GLOBAL], kernel.args.map { |arg| arg.address_qualifier.name })
    assert_includes kernel.args[1].type_qualifier, OpenCL::Kernel::Arg::TypeQualifier::CONST
  end

  def test_a_kernel_knows_its_work_group_limits
    assert_includes 1..device.max_work_group_size, program[:add].work_group_size
    assert_equal program[:add].work_group_size, program[:add].work_group_size(device)
    assert_equal [0, 0, 0], program[:add].compile_work_group_size
  end

  def test_set_arg_lasts_until_it_is_replaced
    kernel = program.create_kernel("add")
    values = ints(0, 0)
    kernel.set_arg(0, values)
    kernel.set_arg(1, OpenCL::Int1.new(1))
    2.times { queue.enqueue_ndrange_kernel(kernel, [2]) }
    kernel.args[1].set(10)
    queue.enqueue_task(kernel)

    assert_equal [12, 2], values.to_a
  end

  def test_set_args_and_enqueue_with_args_leave_their_arguments_set
    kernel = program.create_kernel("add")
    values = ints(0)
    kernel.set_args(values, 1)
    queue.enqueue_NDrange_kernel(kernel, [1])
    kernel.enqueue_with_args(queue, [1], values, 10, { local_work_size: [1] })
    queue.enqueue_ndrange_kernel(kernel, [1])

    assert_equal [21], values.to_a
  end

  def test_set_arg_takes_bytes_with_a_size
    kernel = program.create_kernel("add")
    values = ints(1)
    kernel.set_arg(0, values)
    kernel.set_arg(1, [41].pack("l"), 4)
    queue.enqueue_ndrange_kernel(kernel, [1])

    assert_equal [42], values.to_a
  end

  def test_launching_with_an_argument_unset_is_refused
    kernel = program.create_kernel("add")
    kernel.set_arg(0, ints(1))

    assert_error(OpenCL::Error::INVALID_KERNEL_ARGS, "add") { queue.enqueue_ndrange_kernel(kernel, [1]) }
    assert_error([OpenCL::Error::INVALID_ARG_INDEX, ArgumentError], "add") { kernel.set_arg(2, 1) }
  end

  def test_ranges_have_up_to_three_dimensions_with_offsets_and_groups
    out = zeros(4 * 2 * 3, :int2)
    program.locate(queue, [4, 2, 3], out, local_work_size: [2, 1, 3], global_work_offset: [1, 5, 2])
    expected = [2, 3, 4].product([5, 6], [1, 2, 3, 4]).map { |z, y, x| [(100 * z) + (10 * y) + x, 312] }

    assert_equal expected, out.to_a
  end

  def test_malformed_ranges_are_refused
    out = zeros(64, :int2)
    refusals = [ArgumentError, RangeError, OpenCL::Error]

    assert_raises(*refusals) { program.locate(queue, [], out) }
    assert_raises(*refusals) { program.locate(queue, [1, 1, 1, 1], out) }
    assert_raises(*refusals) { program.locate(queue, -1, out) }
    assert_raises(*refusals) { program.locate(queue, [2, 2], out, local_work_size: [1]) }
    assert_raises(*refusals) { program.locate(queue, [2, 2], out, global_work_offset: [1]) }
    assert_raises(TypeError) { program.locate(queue, "4", out) }
  end

  def test_a_group_that_is_too_large_is_refused_with_its_size
    size = device.max_work_group_size * 2

    assert_error([OpenCL::Error::INVALID_WORK_GROUP_SIZE, OpenCL::Error::INVALID_WORK_ITEM_SIZE], "add", size) do
      program.add(queue, size, zeros(size), 1, local_work_size: [size])
    end
  end

  def test_local_memory_is_given_by_size
    values = ints(*1..8)
    program.reverse(queue, 8, values, OpenCL.local(16), local_work_size: [4])

    assert_equal [4, 3, 2, 1, 8, 7, 6, 5], values.to_a
  end

  def test_set_arg_gives_local_memory_as_nil_and_a_size
    values = ints(*1..4)
    kernel = program.create_kernel("reverse")
    kernel.set_arg(0, values)
    kernel.set_arg(1, nil, 16)
    queue.enqueue_ndrange_kernel(kernel, [4], local_work_size: [4])

    assert_equal [4, 3, 2, 1], values.to_a
  end
end
