# frozen_string_literal: true

require "test_helper"
require "support/features"

class OutOfOrderTest < ClverbsTest
  include Features

  def setup
    need :out_of_order
    @queue = context.create_command_queue(device, properties: OpenCL::CommandQueue::OUT_OF_ORDER_EXEC_MODE_ENABLE)
  end

  def test_wait_lists_order_the_commands
    first, second = Array.new(2) { zeros(2) }
    target = blank(8)
    event = queue.enqueue_write_buffer(first, [1, 2], event_wait_list: gate)
    event = program.add(queue, 2, first, 10, event_wait_list: event)
    event = program.copy(queue, 2, first, second, event_wait_list: event)
    event = queue.enqueue_read_buffer(second, target, event_wait_list: event)
    open_gate
    event.wait

    assert_equal [11, 12], target.unpack("l*")
  end

  def test_a_barrier_orders_all_before_it
    values = zeros(1)
    rounds(40).times do
      program.add(queue, 1, values, 1)
      queue.enqueue_barrier([])
    end

    assert_equal [rounds(40)], values.to_a
  end

  def test_finish_waits_for_every_command
    targets = Array.new(rounds(40)) { blank(4) }
    events = targets.each_with_index.map { |target, i| queue.enqueue_read_buffer(ints(i), target) }
    queue.finish

    assert events.all?(&:complete?)
    assert_equal [*0...targets.size], targets.join.unpack("l*")
  end

  def test_a_read_comes_after_an_earlier_command_that_a_later_one_overtook
    values = zeros(2)
    queue.enqueue_write_buffer(values, [1], size: 4, event_wait_list: gate)
    queue.enqueue_write_buffer(values, [2], offset: 4)
    reader = Thread.new { values.to_a }
    reader.join(0.05)
    open_gate

    assert_equal [1, 2], reader.value
  end

  def test_a_later_commands_end_does_not_let_go_of_an_earlier_ones_data
    held = blank(4)
    slow = queue.enqueue_read_buffer(ints(1), held, event_wait_list: gate)
    waiter = Thread.new(queue.enqueue_read_buffer(ints(2), blank(4)), &:wait)
    waiter.join(0.1)

    assert_locked held
    open_gate
    [slow, waiter.value].each(&:wait)
    assert_equal [1], held.unpack("l")
  end
end
