# frozen_string_literal: true

require "test_helper"

# Commands behind a user event that fails, or that is never set.
class FailedCommandsTest < ClverbsTest
  parallelize_me!

  FAILED = OpenCL::Error::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST

  isolated "waiting for a failed command raises and ends its hold" do
    target = blank(4)
    event = queue.enqueue_read_buffer(ints(1), target, event_wait_list: gate)
    gate.set_status(-1)

    assert_raises(FAILED) { event.wait }
    assert_raises(FAILED) { OpenCL.wait_for_events([event]) }
    assert_predicate event.command_execution_status.to_i, :negative?
    assert_unlocked target
  end

  isolated "a user event may fail after the events of its dependents were dropped" do
    values = ints(0)
    queue.enqueue_marker(gate).release
    out_of_reach { 20.times { program.add(queue, 1, values, 1, event_wait_list: gate) } }
    last = program.add(queue, 1, values, 1, event_wait_list: gate)
    collect_garbage
    gate.set_status(-1)
    queue.finish

    assert_predicate last.command_execution_status.to_i, :negative?
  end

  isolated "no command behind a failed user event reports success, and the queue goes on working" do
    values = ints(1)
    target = [0]
    events = [program.add(queue, 1, values, 1, event_wait_list: gate), queue.enqueue_marker,
              queue.enqueue_read_buffer(values, target)]
    gate.set_status(-1)

    events.reverse_each { |event| assert_raises(FAILED) { event.wait } }
    queue.finish
    queue.enqueue_read_buffer(ints(5), target, blocking: true)
    assert_equal [5], target
  end

  isolated "a callback on a failed command runs with the negative status" do
    statuses = []
    event = program.add(queue, 1, ints(0), 1, event_wait_list: gate)
    event.set_callback(OpenCL::COMPLETE) { |_, status| statuses << status.to_i }
    gate.set_status(-1)

    assert_eventually("the callback") { statuses.any? }
    assert_equal [true], statuses.map(&:negative?)
  end

  isolated "a command enqueued behind an event that has already failed fails too" do
    gate.set_status(-1)

    assert_raises(FAILED) { program.add(queue, 1, ints(0), 1, event_wait_list: gate).wait }
  end

  isolated "a user event released unset fails the commands behind it" do
    event = program.add(queue, 1, ints(0), 1, event_wait_list: gate)
    gate.release

    assert_raises(FAILED) { event.wait }
  end

  isolated "a user event collected unset fails the commands behind it" do
    event = nil
    out_of_reach { event = program.add(queue, 1, ints(0), 1, event_wait_list: context.create_user_event) }
    collect_garbage

    assert_raises(FAILED) { event.wait }
  end
end
