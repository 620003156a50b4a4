# frozen_string_literal: true

require "test_helper"

# Promise 1: sizes are checked on both ends of each transfer.
class SizesTest < ClverbsTest
  parallelize_me!

  INVALID = OpenCL::Error::INVALID_VALUE

  isolated "host data that is too small is refused with the numbers" do
    need_library "narray"
    buffer = zeros(MIB, :uchar)

    [blank(24), [0] * 24, io_buffer { IO::Buffer.new(24) }, NArray.byte(24), OpenCL.pinned_memory(24)].each do |host|
      assert_error(INVALID, 24, MIB) { queue.enqueue_read_buffer(buffer, host, size: MIB, blocking: true) }
      assert_error(INVALID, 24, MIB) { queue.enqueue_write_buffer(buffer, host) }
    end
    assert_error(INVALID, 24, MIB) { queue.enqueue_read_buffer(buffer, blank(24)) }
    [OpenCL::Mem::COPY_HOST_PTR, OpenCL::Mem::USE_HOST_PTR].each do |flag|
      assert_error(INVALID, 24, MIB) { context.create_buffer(MIB, flags: flag, host_ptr: blank(24)) }
    end
  end

  isolated "a range outside the buffer is refused with the numbers" do
    buffer = zeros(100, :uchar)
    large = zeros(1000, :uchar)

    [
      -> { buffer.read(offset: 90, size: 20) },
      -> { buffer.write("x" * 20, offset: 90) },
      -> { queue.enqueue_read_buffer(buffer, blank(1000), offset: 90, size: 20) },
      -> { queue.enqueue_write_buffer(buffer, "x" * 1000, offset: 90, size: 20) },
      -> { queue.enqueue_fill_buffer(buffer, "x", offset: 90, size: 20) },
      -> { queue.enqueue_copy_buffer(buffer, large, src_offset: 90, size: 20) },
      -> { queue.enqueue_copy_buffer(large, buffer, dst_offset: 90, size: 20) }
    ].each { |call| assert_error(INVALID, 90, 20, 100, &call) }
    assert_error(INVALID, 101, 100) { buffer.read(offset: 101) }
    assert_equal blank(100), buffer.read
  end

  isolated "sums that overflow and negative numbers do not wrap into range" do
    buffer = zeros(100, :uchar)
    other = zeros(100, :uchar)
    pinned = OpenCL.pinned_memory(100)
    refusals = [INVALID, RangeError, ArgumentError]

    [[(2**64) - 8, 16], [16, (2**64) - 8], [2**63, 2**63], [2**64, 1], [0, 2**62], [-8, 16], [8, -1]].each do |at, size|
      assert_raises(*refusals) { buffer.read(offset: at, size:) }
      assert_raises(*refusals) { queue.enqueue_write_buffer(buffer, blank(100), offset: at, size:) }
      assert_raises(*refusals) { queue.enqueue_fill_buffer(buffer, "x", offset: at, size:) }
      assert_raises(*refusals) { queue.enqueue_copy_buffer(buffer, other, src_offset: at, size:) }
      assert_raises(*refusals) { pinned.read(offset: at, size:) }
      assert_raises(*refusals) { pinned.slice(at, size) }
    end
    assert_raises(OpenCL::Error::INVALID_BUFFER_SIZE, *refusals) { zeros((2**62) + 1, :int) }
  end

  isolated "a stated size larger than the bytes given is refused" do
    refusals = [OpenCL::Error, TypeError, ArgumentError]

    assert_raises(*refusals) { program.create_kernel("sum_lanes").set_arg(1, "abcd", 16) }
    assert_raises(*refusals) { queue.enqueue_fill_buffer(zeros(64), "abcd", pattern_size: 128) }
  end

  isolated "local memory is totalled and checked against the device" do
    values = ints(0)
    limit = device.local_mem_size
    most = OpenCL.local(limit * 3 / 4)
    huge = OpenCL.local((2**63) - 1)

    assert_error(OpenCL::Error::OUT_OF_RESOURCES, "reverse", limit) do
      program.reverse(queue, 1, values, OpenCL.local(limit * 64))
    end
    assert_raises(OpenCL::Error::OUT_OF_RESOURCES) { program.two_scratches(queue, 1, values, most, most) }
    assert_raises(OpenCL::Error::OUT_OF_RESOURCES) { program.two_scratches(queue, 1, values, huge, huge) }
    program.two_scratches(queue, 1, values, most, OpenCL.local(4))
    assert_equal [3], values.to_a
  end
end
