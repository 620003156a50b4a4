# frozen_string_literal: true

require_relative "recorder_case"

# OpenCL.measure and Event#duration.
class MeasureTest < RecorderCase
  SOURCE = %w[brief lengthy].map { |name| <<~CL }.join.freeze
    kernel void #{name}(global uint *state, int rounds) {
      uint x = state[0];
      for (int i = 0; i < rounds; i++) x = (x ^ x >> 7) * 1664525u + 1013904223u;
      state[0] = x;
    }
  CL

  def test_each_kernel_has_the_median_of_the_rounds_after_the_warm_up
    durations = []
    events = []
    measurement = OpenCL.measure(warm_up: 2, repeat: 5) do
      events << [launch(:lengthy, 5_000_000), launch(:brief), launch(:brief)]
    end
    events.drop(2).each { |lengthy, *brief| durations << [lengthy.duration, brief.sum(&:duration)] }

    assert_equal [7, 5], [events.size, measurement.rounds]
    assert_equal %w[lengthy brief].zip(durations.transpose.map { _1.sort[2] }).to_h, measurement.to_h
    assert_equal durations.map(&:first).minmax, measurement[:lengthy].to_h.values_at(:fastest, :slowest)
    assert_equal [1, 2], measurement.map(&:launches)
    assert_in_delta durations.map(&:sum).sort[2], measurement.time, 1e-9
    assert_match(/\ALaunches +Median µs.*\n +1 .* lengthy\n +2 .* brief\z/, measurement.to_s)
  end

  def test_a_duration_is_the_drivers_and_needs_a_queue_that_is_timed
    queue = OpenCL.context.create_command_queue(OpenCL.device, properties: OpenCL::CommandQueue::PROFILING_ENABLE)
    event = launch(:lengthy, 100_000, queue:)

    assert_in_delta event.duration * 1e9, event.profiling_command_end - event.profiling_command_start, 1
    assert_operator record { launch(:brief) }.duration, :>, 0
    assert_error(OpenCL::Error::PROFILING_INFO_NOT_AVAILABLE, "OpenCL.measure") { launch(:brief).duration }
  end

  def test_arrays_that_are_returned_are_evaluated_under_the_same_names_in_a_recording
    x = OpenCL::NDArray.random(1000, seed: 1)
    names = -> { OpenCL.measure { [x.exp, 3] }.map(&:name) }

    assert_equal [["exp_float"]] * 2, [names.call, record(&names)]
  end

  def test_other_threads_commands_are_left_out
    measurement = OpenCL.measure(repeat: 2) { Thread.new { launch(:lengthy) }.join && launch(:brief) }

    assert_equal ["brief"], measurement.map(&:name)
  end

  def test_mistakes_are_named_and_leave_the_queue_untimed
    assert_error(ArgumentError, "block") { OpenCL.measure }
    assert_error(ArgumentError, "no command") { OpenCL.measure { nil } }
    assert_error(RangeError, "repeat must be 1 or more") { OpenCL.measure(repeat: 0) { launch(:brief) } }
    assert_error(ArgumentError, "brief") { OpenCL.measure(repeat: 1) { launch(:brief) }[:breif] }
    assert_raises(IOError) { OpenCL.measure { launch(:brief) && raise(IOError) } }
    assert_raises(OpenCL::Error::PROFILING_INFO_NOT_AVAILABLE) { launch(:brief).duration }
  end

  def test_a_command_that_cannot_be_timed_is_not_passed_over
    queue = OpenCL.context.create_command_queue(OpenCL.device)
    gate = OpenCL.context.create_user_event
    queue.enqueue_marker([gate])

    assert_error(OpenCL::Error, "cannot be timed") { OpenCL.measure { launch(:brief, queue:) } }
  ensure
    gate.set_status(OpenCL::COMPLETE)
    queue.finish
  end

  def test_a_user_event_that_no_command_waits_for_is_no_hindrance
    gate
    launch(:lengthy, 20_000_000, queue:)
    measurement = OpenCL.measure(warm_up: 0, repeat: 2) { launch(:lengthy, 5_000_000, queue:) }

    assert_equal [["lengthy", 1]], measurement.map { [_1.name, _1.launches] }
  ensure
    open_gate
  end

  isolated "a staged transfer's event has the time of all its pieces", env: { "CLVERBS_STAGING" => "always" } do
    data = blank((9 * MIB) + 1)
    buffer = context.create_buffer(data.bytesize)
    event = nil
    measurement = OpenCL.measure(repeat: 1) { event = queue.enqueue_write_buffer(buffer, data, blocking: true) }

    assert_equal({ "WriteBuffer" => event.duration }, measurement.to_h)
  end

  private

  def launch(name, rounds = 10, queue: OpenCL.queue)
    @program ||= OpenCL.build(SOURCE)
    @program.public_send(name, queue, 1, @state ||= OpenCL.buffer([1], type: :uint), rounds)
  end
end
