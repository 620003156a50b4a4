# frozen_string_literal: true

require "test_helper"
require "support/features"

# Promise 6, for native kernels.
class NativeKernelSafetyTest < ClverbsTest
  include Features
  parallelize_me!

  isolated "views kept beyond the block raise" do
    need :native_kernels
    buffer = ints(1)
    kept = nil
    queue.enqueue_native_kernel(args: [buffer], mem_list: { buffer => 0 }) do |*views|
      kept = views + views.map { |view| view.slice(0, 1) }
    end.wait

    assert_equal 4, kept.size
    kept.each { |view| assert_all_raise OpenCL::ReleasedError, -> { view.read }, -> { view.write("x") } }
  end

  isolated "a dropped block and buffer last until the kernel has run" do
    need :native_kernels
    seen = []
    out_of_reach do
      buffer = ints(*[7] * 1024)
      queue.enqueue_native_kernel(args: [buffer], mem_list: { buffer => 0 }, event_wait_list: gate) do |_, view|
        seen << view.to_a(:int).uniq
      end
      buffer.release
    end
    collect_garbage
    open_gate
    queue.finish

    assert_equal [[7]], seen
  end

  isolated "an interrupt as the enqueue returns does not hold up the queue" do
    need :native_kernels
    GC.disable
    interrupt = TracePoint.new(:c_return) { |call| raise Timeout::Error if call.method_id == :native_run_native }
    assert_raises(Timeout::Error) { interrupt.enable { queue.enqueue_native_kernel(event_wait_list: gate) { nil } } }
    open_gate

    assert_predicate Timeout.timeout(20) { queue.enqueue_marker.wait }, :complete?
  end

  isolated "a block that raises is reported and the queue goes on" do
    need :native_kernels
    values = ints(1)
    _, report = capture_io do
      queue.enqueue_native_kernel { raise "trouble in the block" }
      program.add(queue, 1, values, 1).wait
    end

    assert_includes report, "trouble in the block"
    assert_equal [2], values.to_a
  end

  isolated "a callback may wait for a native kernel" do
    need :native_kernels
    order = []
    queue.enqueue_marker.set_callback(OpenCL::COMPLETE) do
      queue.enqueue_native_kernel { order << :kernel }.wait
      order << :callback
    end
    queue.flush

    assert_eventually("both blocks", seconds: 5) { order.size == 2 }
    assert_equal %i[kernel callback], order
  end

  isolated "the process exits with a native kernel still running" do
    need :native_kernels
    started = Thread::Queue.new
    queue.enqueue_native_kernel do
      started << true
      sleep
    end
    queue.enqueue_native_kernel { nil }
    queue.flush

    assert started.pop
  end
end
