# frozen_string_literal: true

require "test_helper"

class ProfilingTest < ClverbsTest
  def test_a_queue_reports_whether_it_profiles
    assert_includes profiling.properties, OpenCL::CommandQueue::PROFILING_ENABLE
    refute_includes queue.properties, OpenCL::CommandQueue::PROFILING_ENABLE
  end

  def test_the_four_times_are_in_order_and_within_what_the_host_saw
    out = zeros(1, :uint)
    start = now
    event = program.spin(profiling, 1, out, 1_000_000).wait
    nanoseconds = (now - start) * 1e9
    times = %i[queued submit start end].map { |moment| event.public_send("profiling_command_#{moment}") }

    assert_equal times.sort, times
    assert_includes 10_000..nanoseconds, times[3] - times[2]
  end

  def test_commands_of_one_queue_do_not_overlap
    values = zeros(1024)
    first = profiling.enqueue_fill_buffer(values, 1)
    second = program.add(profiling, 1024, values, 1).wait

    assert_operator first.profiling_command_end, :<=, second.profiling_command_start
  end

  def test_without_profiling_the_error_says_how_to_turn_it_on
    event = program.add(queue, 1, ints(1), 1).wait

    assert_error(OpenCL::Error::PROFILING_INFO_NOT_AVAILABLE, /PROFILING_ENABLE/) { event.profiling_command_start }
    refute_includes event.info, :profiling_command_start
  end

  private

  def profiling
    @profiling ||= context.create_command_queue(device, properties: [OpenCL::CommandQueue::PROFILING_ENABLE])
  end
end
