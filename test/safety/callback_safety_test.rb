# frozen_string_literal: true

require "test_helper"

# Promise 6: callbacks run once, on a Ruby thread.
class CallbackSafetyTest < ClverbsTest
  parallelize_me!

  isolated "each of many dropped callbacks runs once on a Ruby thread" do
    calls = []
    values = ints(0)
    queue.enqueue_marker(gate)
    out_of_reach do
      300.times do |i|
        program.add(queue, 1, values, 1).set_callback(OpenCL::COMPLETE, user_data: i.to_s) do |_, _, data|
          calls << [Integer(data), Thread.list.include?(Thread.current)]
        end
      end
    end
    collect_garbage
    open_gate

    assert_eventually("300 callbacks") { calls.size >= 300 }
    sleep 0.1
    assert_equal Array.new(300) { |i| [i, true] }, calls.sort
  end

  isolated "a callback that raises is reported and later ones still run" do
    later = false
    _, report = capture_subprocess_io do
      queue.enqueue_marker.set_callback(OpenCL::COMPLETE) do
        queue.enqueue_marker.set_callback(OpenCL::COMPLETE) { later = true }
        raise ArgumentError, "trouble in a callback"
      end
      assert_eventually("the later callback") { later }
    end

    assert_mentions report, "ArgumentError", "trouble in a callback"
  end

  isolated "a callback that ends its thread does not stop later ones" do
    calls = []
    queue.enqueue_marker.set_callback(OpenCL::COMPLETE) { (calls << :first) && Thread.exit }
    assert_eventually("the first callback") { calls.any? }
    queue.enqueue_marker.set_callback(OpenCL::COMPLETE) { calls << :second }

    assert_eventually("the second callback") { calls == %i[first second] }
  end

  isolated "a callback may set the user event that finish is waiting for" do
    values = ints(0)
    first = program.add(queue, 1, values, 1)
    program.add(queue, 1, values, 10, event_wait_list: gate)
    first.set_callback(OpenCL::COMPLETE) { sleep(0.05) && open_gate }
    queue.finish

    assert_equal [11], values.to_a
  end

  isolated "a callback may launch and wait" do
    values = ints(0)
    results = Thread::Queue.new
    program.add(queue, 1, values, 1).set_callback(OpenCL::COMPLETE) do
      program.add(queue, 1, values, 10).wait
      results << values.to_a
    end

    assert_equal [11], results.pop
  end

  isolated "a destructor callback runs once when the GC frees the buffer" do
    destroyed = []
    note = proc { |_, number| destroyed << number }
    out_of_reach { 20.times { |i| context.create_buffer(64).set_destructor_callback(user_data: i, &note) } }
    collect_garbage

    assert_eventually("20 callbacks", seconds: 10) { destroyed.size >= 20 }
    assert_equal [*0...20], destroyed.sort
  end
end
