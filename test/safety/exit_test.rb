# frozen_string_literal: true

require "test_helper"

# Whatever a script leaves undone, it exits, with its own status and nothing on stderr.
class ExitTest < ClverbsTest
  parallelize_me!

  PRELUDE = <<~RUBY
    require "clverbs"
    queue = OpenCL.queue
    buffer = OpenCL.buffer(count: 1 << 22, type: :int)
    gate = OpenCL.context.create_user_event
  RUBY

  KERNEL_IN_FILE = <<~RUBY
    require "clverbs"
    host = IO::Buffer.map(File.open(ARGV.first, "r+"))
    buffer = OpenCL.context.create_buffer(host.size, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: host)
    program = OpenCL.build("kernel void work(volatile global char *x) { x[0] = 1; while (!x[1]) {} x[2] = 1; }")
    program.work(OpenCL.queue, 1, buffer)
    exit 7
  RUBY

  {
    transfers_running: '20.times { queue.enqueue_read_buffer(buffer, "x" * buffer.size) }',
    a_user_event_unset: 'queue.enqueue_read_buffer(buffer, "x" * buffer.size, event_wait_list: gate)',
    callbacks_pending: "queue.enqueue_marker(gate).set_callback(0) {}; buffer.set_destructor_callback {}",
    a_thread_waiting: "queue.enqueue_marker(gate); Thread.new { queue.finish }; sleep 0.1",
    host_memory_in_use: 'OpenCL.context.create_buffer(64, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: "x" * 64)',
    work_in_an_at_exit_hook: "at_exit { buffer.write([1]).read(size: 4) }"
  }.each do |state, code|
    define_method("test_a_script_exits_with_#{state}") do
      outcome = run_ruby("-e", "#{PRELUDE}#{code}\nexit 7")

      assert_equal [7, ""], [outcome.status&.exitstatus, outcome.stderr], outcome.to_s
    end
  end

  # Ruby unmaps an IO::Buffer as it exits. Through the file, the kernel is kept at work for longer than others get.
  def test_exit_waits_for_a_kernel_that_works_in_the_scripts_memory
    skip "only a CPU device shares USE_HOST_PTR memory as it works" unless device.type.to_s.include?("CPU")

    Tempfile.create("flags") do |flags|
      flags.pwrite(blank(4096), 0)
      script = Thread.new { run_ruby("-W0", "-e", KERNEL_IN_FILE, flags.path) }
      assert_eventually("the kernel's start", seconds: 60) { flags.pread(1, 0) == "\1" || !script.alive? }
      script.join(0.6)
      flags.pwrite("\1", 1)

      assert_equal [7, "\1\1\1"], [script.value.status&.exitstatus, flags.pread(3, 0)], script.value.to_s
    end
  end
end
