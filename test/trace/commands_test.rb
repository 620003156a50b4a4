# frozen_string_literal: true

require_relative "recorder_case"

# Kernels and transfers in a recording.
class RecordedCommandsTest < RecorderCase
  def test_a_kernel_in_a_region_has_its_call_on_the_host_and_its_run_on_the_device
    x, y = [[1, 2, 3], [10, 20, 30]].map { OpenCL.buffer(_1, type: :float) }
    saxpy = program
    Clverbs.record(folder, trace: true) do
      Clverbs.region("solve") { saxpy.saxpy(queue, 3, 2.0, x, y) }
    end

    assert_equal [12, 24, 36], y.to_a
    assert_equal({ "saxpy" => 1 }, column(report.kernels, :visits))
    assert_includes report.tree.map { _1[:path].drop(1) }, %w[solve clEnqueueNDRangeKernel]
    assert_trace_matches_profile
  end

  def test_counts_and_bytes_are_those_of_the_script
    from, to = Array.new(2) { zeros(1000).tap(&:to_a) }
    record do
      3.times { queue.enqueue_write_buffer(from, blank(4000)) }
      7.times { program.add(queue, 1000, from, 1) }
      2.times { program.copy(queue, 1000, from, to) }
      queue.enqueue_copy_buffer(from, to)
      queue.enqueue_fill_buffer(to, 1)
      5.times { queue.enqueue_read_buffer(to, blank(400), size: 400, blocking: true) }
    end

    assert_equal({ "add" => 7, "copy" => 2 }, column(report.kernels, :visits))
    assert_equal [["CopyBuffer", "command", 1, 4000], ["FillBuffer", "command", 1, 4000],
                  ["ReadBuffer", "download", 5, 2000], ["WriteBuffer", "upload", 3, 12_000]],
                 report.transfers.map { _1.values_at(:name, :role, :visits, :bytes) }.sort
    assert_equal 9, row("clEnqueueNDRangeKernel")[:visits]
  end

  def test_a_kernels_time_is_the_one_that_its_event_has
    profiling = context.create_command_queue(device, properties: OpenCL::CommandQueue::PROFILING_ENABLE)
    events = record { Array.new(3) { program.spin(profiling, 1, zeros(1, :uint), 1 << 20) } }
    nanoseconds = events.sum { _1.profiling_command_end - _1.profiling_command_start }

    assert_in_epsilon nanoseconds / 1e9, row("spin", report.kernels)[:time], 0.01
  end

  def test_commands_run_after_their_enqueue_and_before_the_wait_for_them_ends
    work = Array.new(2) { [context.create_command_queue(device), zeros(1).tap(&:to_a)] }
    record(trace: true) do
      region("all") do
        300.times { work.each { |own, values| program.add(own, 1, values, 1) } }
        work.map(&:first).each(&:finish)
      end
    end
    trace = timeline
    all = trace.visits.find { _1.name == "all" }

    assert_equal [300, 300], trace.commands.map(&:location).tally.values
    assert_empty(trace.commands.reject { _1.enqueued <= _1.start && _1.finish <= all.finish + 1_000_000 })
    assert_trace_matches_profile
  end

  def test_a_device_is_idle_whenever_none_of_its_queues_is_busy
    work = Array.new(2) { [context.create_command_queue(device), zeros(1, :uint).tap(&:to_a)] }
    record(trace: true) { work.map { |own, out| program.spin(own, 1, out, 1 << 23) }.each(&:wait) && sleep(0.05) }
    first, second = timeline.commands.sort_by(&:start)
    busy = first.time + [second.finish - [first.finish, second.start].max, 0].max
    idle = timeline.profile[:duration] - busy

    assert_equal([[device.name, busy / 1e9, idle / 1e9]], report.devices.map { _1.values_at(:name, :busy, :idle) })
    assert_operator idle, :>=, 49_000_000
  end

  def test_a_command_that_outlives_its_recording_is_noted_there_and_is_in_no_other
    values = zeros(1).tap(&:to_a)
    _, warning = capture_io do
      Clverbs.record("#{scratch}/earlier") { program.add(queue, 1, values, 1, event_wait_list: gate) }
    end
    record(trace: true) do
      open_gate
      queue.finish
      program.copy(queue, 1, values, values)
    end

    assert_mentions warning, "had not ended"
    assert_equal({ "copy" => 1 }, column(report.kernels, :visits))
    assert_trace_matches_profile
  end

  def test_a_recording_does_not_miss_a_command_that_an_earlier_one_left
    values = zeros(1).tap(&:to_a)
    capture_io { Clverbs.record("#{scratch}/earlier") { program.add(queue, 1, values, 1, event_wait_list: gate) } }

    assert_silent { record { visit "later" } }
  ensure
    open_gate
    queue.finish
  end

  def test_a_recording_waits_for_its_commands_while_a_user_event_holds_up_another_queue
    held_up = context.create_command_queue(device)
    out = zeros(1, :uint).tap(&:to_a)
    held_up.enqueue_marker([gate])

    assert_silent { record { program.spin(queue, 1, out, 1 << 24) } }
    assert_equal({ "spin" => 1 }, column(report.kernels, :visits))
  ensure
    open_gate
    held_up.finish
  end

  isolated "a staged transfer is one command with all its bytes", env: { "CLVERBS_STAGING" => "always" } do
    data = random.bytes((9 * MIB) + 1)
    buffer = context.create_buffer(data.bytesize).write(blank(data.bytesize))

    assert_bytes(data, record(trace: true) { buffer.write(data).read })
    assert_equal [["ReadBuffer", 1, data.bytesize], ["WriteBuffer", 1, data.bytesize]],
                 report.transfers.map { _1.values_at(:name, :visits, :bytes) }.sort
    assert_trace_matches_profile
  end
end
