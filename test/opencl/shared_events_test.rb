# frozen_string_literal: true

require "test_helper"

# Launches in a loop that share events, here even on a device that gains nothing from it.
class SharedEventsTest < ClverbsTest
  parallelize_me!

  SHARED = { "CLVERBS_SHARED_EVENTS" => "always" }.freeze

  isolated "any launch of a loop can be waited for, and has run by then", env: SHARED do
    [1, 63, 64, 65, 70, 79, 80, 81, 500].each do |count|
      buffer = zeros(1)
      events = Array.new(count) { program.add(queue, 1, buffer, 1) }
      other = context.create_command_queue(device)
      other.enqueue_read_buffer(buffer, seen = [0], blocking: true, event_wait_list: events.last)

      assert_equal [count], seen
      assert(events.all?(&:complete?))
      assert_equal ["NDRANGE_KERNEL"], events.map { |event| event.command_type.name }.uniq
      assert_equal count, events.uniq.size
    end
  end

  isolated "only launches that nobody has been watching share an event", env: SHARED do
    buffer = zeros(1)
    watched = Array.new(200) { program.add(queue, 1, buffer, 1).wait }
    unwatched = Array.new(100) { program.add(queue, 1, buffer, 1) }

    assert_equal 200, watched.map(&:address).uniq.size
    assert_operator unwatched.map(&:address).uniq.size, :<, 100
    assert_equal [300], buffer.to_a
  end

  isolated "a shared event does not wait for a later command that is held back", env: SHARED do
    buffer = zeros(1)
    last = Array.new(70) { program.add(queue, 1, buffer, 1) }.last
    held = program.add(queue, 1, buffer, 1, event_wait_list: gate)

    assert_predicate last.wait, :complete?
    refute_predicate held, :complete?
    open_gate
    assert_equal [71], buffer.to_a
  end

  isolated "a callback fires, and each launch holds its own buffer", env: SHARED do
    total = zeros(1)
    last = Array.new(150) { program.add(queue, 1, ints(1).tap { program.add(queue, 1, total, 1) }, 1) }.last
    70.times { last = program.add(queue, 1, total, 1) }
    fired = Thread::Queue.new
    last.set_callback { |_, status| fired << status }
    collect_garbage

    assert_equal OpenCL::COMPLETE, fired.pop
    assert_equal [220], total.to_a
  end
end
