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
end
