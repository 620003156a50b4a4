# frozen_string_literal: true

require "test_helper"

# Promise 8: require touches no driver, and a child forked after first use gets an error, not a hang.
class ForkTest < ClverbsTest
  parallelize_me!

  isolated "require loads no driver and starts no thread" do
    refute_match(/libOpenCL|libpocl|libnvidia|libibverbs/, File.read("/proc/self/maps"))
    outcome = run_ruby("-e", 'require "clverbs"; print Dir.children("/proc/self/task").size')

    assert_equal run_ruby("-e", 'print Dir.children("/proc/self/task").size').stdout, outcome.stdout
  end

  isolated "children forked before first use run kernels and so does their parent" do
    add = -> { ints(1).tap { |values| program.add(queue, 1, values, 1) }.to_a }

    2.times { assert_passes_in_fork { assert_equal [2], add.call } }
    assert_equal [2], add.call
  end

  isolated "a child forked after first use gets ForkError and its parent carries on" do
    values = ints(1)
    event = program.add(queue, 1, values, 1).wait

    assert_passes_in_fork do
      [
        -> { values.to_a }, -> { program.add(queue, 1, values, 1) }, -> { queue.finish }, -> { event.wait },
        -> { ints(1) }, -> { OpenCL.create_context(device) }, -> { OpenCL.build("kernel void k() {}") }
      ].each { |use| assert_error(OpenCL::ForkError, /fork/, &use) }
    end
    program.add(queue, 1, values, 1)
    assert_equal [3], values.to_a
  end

  isolated "a child forked with commands in flight collects its garbage and exits cleanly" do
    calls = []
    target = blank(4)
    @garbage = [ints(1), OpenCL.pinned_memory(64), context.create_command_queue(device), program.create_kernel("add")]
    queue.enqueue_read_buffer(ints(7), target, event_wait_list: gate).set_callback(OpenCL::COMPLETE) { calls << 1 }

    assert_passes_in_fork do
      @garbage = @gate = @queue = nil
      collect_garbage
      assert_empty calls
    end
    open_gate
    assert_eventually("the parent's callback") { calls.any? }
    assert_equal [7], target.unpack("l")
  end

  private

  # The child leaves by Ruby's ordinary exit, which runs at_exit hooks and frees every object.
  def assert_passes_in_fork(&)
    assert wait_or_kill(fork(&), seconds: 30)&.success?, "the forked child failed or hung"
  end
end
