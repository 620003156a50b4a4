# frozen_string_literal: true

require_relative "recorder_case"
require "support/features"

# A queue's commands keep their order when a recording starts or ends with some in flight.
class RecordedOrderTest < RecorderCase
  include Features

  # Each launch appends a digit, after a delay in which a later one could overtake it.
  APPEND = <<~C
    kernel void append(global uint *out, uint digit, uint turns) {
      uint x = out[1];
      for (uint i = 0; i < turns; i++) x = (x * 1664525u + 1013904223u) ^ (x >> 7);
      out[1] = x;
      out[0] = 10 * out[0] + digit + (x == 1);
    }
  C
  SLOW = 1 << 24

  def test_across_the_start_and_the_end
    append 1, SLOW
    record { append(2, SLOW) }
    append 3, SLOW
    Clverbs.record("#{scratch}/again") { append(4) }
    append 5

    assert_equal 12_345, digits
    assert_equal({ "append" => 1 }, column(report.kernels, :visits))
  end

  def test_across_an_interrupted_end_that_waits_for_nothing
    capture_io { assert_raises(Interrupt) { record { append(1, SLOW) && raise(Interrupt) } } }
    append 2

    assert_equal 12, digits
  end

  def test_behind_a_user_event_from_before_the_start
    append 1, event_wait_list: gate
    _, warning = capture_io { record { append(2) && open_gate && append(3) } }

    assert_equal 123, digits
    assert_mentions warning, "not timed"
    assert_equal({ "append" => 1 }, column(report.kernels, :visits))
  end

  def test_behind_a_user_event_that_outlasts_the_end
    capture_io { record { append(1, event_wait_list: gate) } }
    last = append(2)
    sleep 0.05

    refute_equal OpenCL::COMPLETE, last.command_execution_status.to_i
    open_gate

    assert_equal 12, digits
  end

  def test_barriers_and_wait_lists_of_an_out_of_order_queue
    need :out_of_order
    @queue = context.create_command_queue(device, properties: OpenCL::CommandQueue::OUT_OF_ORDER_EXEC_MODE_ENABLE)
    append 1, SLOW
    queue.enqueue_barrier([])
    last = record(trace: true) { append(3, event_wait_list: append(2, SLOW)) }
    append 4, event_wait_list: last

    assert_equal 1234, digits
    assert_equal 2, timeline.commands.size
    assert_trace_matches_profile
  end

  isolated "launches that share events", env: { "CLVERBS_SHARED_EVENTS" => "always" } do
    20.times { append(0) }
    append 1, SLOW
    record { 2.times { append(2) } }
    3.times { append(3) }

    assert_equal 122_333, digits
    assert_equal({ "append" => 2 }, column(report.kernels, :visits))
  end

  isolated "staged transfers", env: { "CLVERBS_STAGING" => "always" } do
    @out = zeros(2 * MIB, :uint).tap { _1.read(size: 4) }
    target = blank(8 * MIB)
    append 1, SLOW
    capture_io do
      assert_raises(Interrupt) do
        record do
          queue.enqueue_read_buffer(out, target, blocking: true)
          append 2, SLOW
          raise Interrupt
        end
      end
    end
    queue.enqueue_write_buffer(out, [7].pack("L") + blank((8 * MIB) - 4), blocking: true)
    append 3

    assert_equal [1, 73], [target.unpack1("L"), digits]
  end

  private

  def out = @out ||= zeros(2, :uint).tap(&:to_a)

  def append(digit, turns = 0, **options)
    Fixtures.program(:append) { APPEND }.append(queue, 1, out, digit, turns, **options)
  end

  def digits = queue.finish.then { out.read(size: 4).unpack1("L") }
end
