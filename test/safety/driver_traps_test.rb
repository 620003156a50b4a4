# frozen_string_literal: true

require "test_helper"

# Calls that a driver would answer with a crash, a hang or a wrong order.
class DriverTrapsTest < ClverbsTest
  parallelize_me!

  isolated "a cancelled command does not vouch for those before it" do
    target = blank(MIB)
    read = queue.enqueue_read_buffer(zeros(MIB, :uchar).fill(7), target, event_wait_list: gate)
    queue.enqueue_marker(doomed = context.create_user_event)
    doomed.set_status(-1)
    200.times { queue.enqueue_marker }

    assert_locked target if read.command_execution_status.to_i.positive?
    refute_predicate read, :complete?
    open_gate
    queue.finish
    assert_unlocked target
  end

  isolated "a gate that fails during an enqueue hangs nothing" do
    skip "a failed user event spoils NVIDIA's queues" unless device.cpu?
    buffer = zeros(16)
    50.times do
      doomed = context.create_user_event
      canceller = Thread.new { doomed.set_status(-1) }
      assert_raises(OpenCL::Error::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) do
        queue.enqueue_write_buffer(buffer, blank(64), event_wait_list: doomed).wait
      end
      canceller.join
    end
  end

  isolated "a vector kernel refuses host memory that is not aligned for it" do
    skip "only a CPU works on host memory directly" unless device.cpu?
    wide = OpenCL.build("kernel void twice(global float16 *v) { v[0] *= 2; }")
    memory = OpenCL.pinned_memory(256).write([1.5] * 64, type: :float)
    odd, even = [16, 128].map do |offset|
      context.create_buffer(64, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: memory.slice(offset, 64))
    end

    assert_error(OpenCL::Error::INVALID_HOST_PTR, "float16", 64) { wide.twice(queue, 1, odd) }
    wide.twice(queue, 1, even)
    assert_equal [3.0] * 16, even.as(:float).to_a
  end

  isolated "exit waits for reads into memory that Ruby then frees" do
    buffer = zeros(64 * MIB, :uchar)
    target = io_buffer { IO::Buffer.new(64 * MIB) }

    assert_equal 200, Array.new(200) { queue.enqueue_read_buffer(buffer, target) }.size
  end

  isolated "build options that end in an unfinished one are refused" do
    ["-I", "-D", "-w -I "].each do |options|
      assert_error(OpenCL::Error::INVALID_BUILD_OPTIONS, "value") { OpenCL.build("kernel void k() {}", options:) }
    end
  end

  isolated "more work-groups than a CPU can count are refused" do
    skip "only PoCL counts them in 32 bits" unless device.cpu?

    assert_raises(OpenCL::Error::INVALID_GLOBAL_WORK_SIZE) do
      program.add(queue, [2**16, 2**16], zeros(1), 1, local_work_size: [1, 1])
    end
  end

  isolated "a device's own queue is refused where there are none" do
    skip "this device has queues of its own" if device.info[:queue_on_device_max_size]&.positive?
    properties = [OpenCL::CommandQueue::ON_DEVICE, OpenCL::CommandQueue::OUT_OF_ORDER_EXEC_MODE_ENABLE]

    assert_raises(OpenCL::Error::INVALID_QUEUE_PROPERTIES) { context.create_command_queue(device, properties:) }
  end

  isolated "a kernel without parameters leaves the others their types" do
    mixed = OpenCL.build("kernel void idle(void) {} kernel void put(global float *out, float x) { *out = x; }")
    mixed.idle(queue, 1)
    mixed.put(queue, 1, out = zeros(1, :float), 2)

    assert_equal [2.0], out.to_a
    assert_equal %w[out x], mixed[:put].args.map(&:name)
  end

  isolated "a kernel without parameters can be linked" do
    put = "kernel void put(global int *out, local int *room, long n) { *room = n; *out = *room; }"
    object = context.create_program_with_source("kernel void idle() {} #{put}")
    context.link_program([object.compile]).put(queue, 1, out = zeros(1), OpenCL.local(4), OpenCL::Long.new(7))

    assert_equal [7], out.to_a
  end

  isolated "a parameter that has had SVM takes a buffer, and the others keep their values" do
    kernel = program.create_kernel(:add).set_args(context.svm_alloc(64), 5)
    queue.enqueue_ndrange_kernel(kernel, 1)
    queue.enqueue_ndrange_kernel(kernel.set_arg(0, values = ints(1)), 1)

    assert_equal [6], values.to_a
  end

  isolated "elements of another type are not taken for the buffer's" do
    typed = OpenCL.build("typedef long wide; kernel void put(global wide *out) { *out = 1; }")

    assert_refused_unless_drop_in(TypeError, "long", "float") { typed.put(queue, 1, zeros(2, :float)) }
    assert_error(TypeError, "float", "int") { zeros(2).fill(OpenCL::Float1.new(1)) }
    assert_error(OpenCL::Error::INVALID_VALUE, 8, 12) { zeros(3).fill("12345678") }
  end

  isolated "what PoCL's compiler and partitioner would abort on is refused" do
    broken = context.create_program_with_source("not C")
    assert_raises(OpenCL::Error) { broken.compile }
    assert_error(OpenCL::Error::INVALID_OPERATION, "failed") { context.link_program([broken]) }
    assert_error(OpenCL::Error::INVALID_VALUE, 255) { broken.compile(input_headers: { "x" * 1100 => broken }) }
    assert_raises(OpenCL::Error) { device.partition_by_counts(-1, 2) }
  end

  isolated "a native kernel that would wait for its own device is told so" do
    skip "this device has no native kernels" unless device.execution_capabilities.include?(OpenCL::EXEC_NATIVE_KERNEL)
    buffer = ints(1)
    error = nil
    queue.enqueue_native_kernel(args: [buffer]) { error = assert_raises(OpenCL::UnsupportedError) { buffer.to_a } }.wait

    assert_mentions error.message, "views"
  end

  isolated "a released object equals no other" do
    20.times do
      first = zeros(1).tap(&:release)

      refute_equal first, zeros(1)
    end
  end
end
