# frozen_string_literal: true

require "test_helper"

class EventsTest < ClverbsTest
  def test_an_event_describes_its_command
    event = program.add(queue, 1, ints(1), 1)

    assert_same event, event.wait
    assert_predicate event, :complete?
    assert_equal [OpenCL::CommandType::NDRANGE_KERNEL, OpenCL::COMPLETE, queue, context],
                 [event.command_type, event.command_execution_status, event.command_queue, event.context]
  end

  def test_a_user_event_is_submitted_until_it_is_set
    assert_equal [OpenCL::CommandType::USER, OpenCL::SUBMITTED, nil],
                 [gate.command_type, gate.command_execution_status, gate.command_queue]
    gate.set_user_event_status(OpenCL::COMPLETE)

    assert_predicate gate.wait, :complete?
  end

  def test_only_a_user_event_can_be_set_and_only_once
    open_gate

    assert_raises(OpenCL::Error::INVALID_OPERATION) { open_gate }
    assert_raises(OpenCL::Error::INVALID_EVENT) { queue.enqueue_marker.set_status(OpenCL::COMPLETE) }
  end

  def test_a_command_waits_for_every_event_in_its_list
    values = ints(1)
    second_gate = context.create_user_event
    event = program.add(queue, 1, values, 1, event_wait_list: [gate, second_gate])
    open_gate

    assert_held_back event
    second_gate.set_status(OpenCL::COMPLETE)
    assert_equal [2], values.to_a
  end

  def test_a_wait_list_orders_commands_across_queues
    values = ints(1)
    copied = zeros(1)
    other = context.create_command_queue(device)
    added = program.add(queue, 1, values, 1, event_wait_list: gate)
    event = other.enqueue_copy_buffer(values, copied, event_wait_list: added)
    queue.flush
    open_gate
    event.wait

    assert_equal [2], copied.to_a
  end

  def test_markers_and_barriers_complete_after_what_they_wait_for
    events = [queue.enqueue_marker([gate]), queue.enqueue_barrier([gate]), queue.enqueue_marker]

    assert_held_back events.last
    open_gate
    OpenCL.wait_for_events(events)
    assert_equal [true] * 3, events.map(&:complete?)
    assert_equal OpenCL::CommandType::MARKER, events.first.command_type
  end

  def test_polling_alone_sees_a_command_complete
    event = program.add(queue, 1, ints(1), 1)

    assert_eventually("completion") { event.complete? }
  end

  def test_flush_and_finish_return_the_queue
    event = program.add(queue, 1, ints(1), 1)

    assert_same queue, queue.flush
    assert_same queue, queue.finish
    assert_predicate event, :complete?
  end

  def test_finish_waits_for_every_command_of_an_out_of_order_queue
    unordered = context.create_command_queue(device, properties: OpenCL::CommandQueue::OUT_OF_ORDER_EXEC_MODE_ENABLE)
    events = [program.add(unordered, 1, ints(1), 1, event_wait_list: gate), program.add(unordered, 1, ints(1), 1)]
    opener = Thread.new { sleep(0.05) && open_gate }
    unordered.finish

    assert_equal [true, true], events.map(&:complete?)
    opener.join
  end

  def test_a_wait_list_holds_only_events
    assert_raises(TypeError) { queue.enqueue_marker([42]) }
    assert_raises(TypeError) { program.add(queue, 1, ints(1), 1, event_wait_list: [ints(1)]) }
  end

  private

  def assert_held_back(event)
    queue.flush
    sleep 0.03
    refute_predicate event, :complete?
  end
end
