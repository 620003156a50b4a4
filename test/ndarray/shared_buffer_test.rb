# frozen_string_literal: true

require_relative "core_case"

# Arrays over a script's own buffers.
class NDArraySharedBufferTest < NDArrayCoreCase
  def setup
    @buffer = OpenCL.buffer([1, 2, 3, 4], type: :float)
    @array = NDArray.over(@buffer, shape: [2, 2])
  end

  def test_each_sees_what_is_written_to_the_other
    @array[0] = 0
    @array.store(@array + 1)
    @array.scatter_add([1], 10)

    assert_equal [1, 1, 14, 15], @buffer.to_a
    @buffer.write([5, 6, 7, 8])

    assert_equal [[[5, 6], [7, 8]], 26], [@array.to_a, @array.sum]
  end

  def test_an_expression_keeps_the_values_that_it_was_written_with
    doubled = @array * 2
    @buffer.write([0] * 4)

    assert_equal [[2, 4], [6, 8]], doubled.to_a
  end

  def test_it_waits_for_a_kernel_on_another_queue
    other = OpenCL.context.create_command_queue(device)
    gate = OpenCL.context.create_user_event
    OpenCL.build("kernel void bump(global float *x) { x[get_global_id(0)] += 1; }")
          .bump(other, 4, @buffer, event_wait_list: [gate])
    doubled = @array * 2
    gate.set_status(OpenCL::COMPLETE)

    assert_equal [[4, 6], [8, 10]], doubled.to_a
  end

  def test_two_arrays_over_one_buffer_may_be_assigned_to_each_other
    NDArray.over(@buffer)[[3, 2, 1, 0]] = @array.flatten

    assert_equal [4, 3, 2, 1], @buffer.to_a
  end

  def test_it_outlives_the_release_of_its_buffer_and_never_enters_the_pool
    @buffer.release

    assert_equal 10, @array.sum
    own = fresh_context
    NDArray.over(own.buffer(count: 1 << 20, type: :int)).release

    assert_equal 0, NDArray.pool(own).idle_bytes
  end

  def test_it_takes_another_type_but_not_more_than_there_is
    assert_equal [1 + 2i, 3 + 4i], NDArray.over(@buffer, type: :complex_float).to_a
    assert_raises(OpenCL::ShapeError) { NDArray.over(@buffer, shape: 5) }
    assert_raises(ArgumentError) { NDArray.over(@buffer, type: :bool) }
    assert_raises(ArgumentError) { NDArray.over(OpenCL.context.create_buffer(16, flags: OpenCL::Mem::READ_ONLY)) }
  end
end
