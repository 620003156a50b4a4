# frozen_string_literal: true

require_relative "recorder_case"

# The collector releases what any earlier code has dropped, so the code that it interrupts is not charged for that.
class CollectedTest < RecorderCase
  def test_a_measurement_has_the_scripts_unmap_and_not_the_collectors
    measurement = beside_a_dropped_mapping { |work| OpenCL.measure(warm_up: 0, repeat: 1, &work) }

    assert_equal({ "MapBuffer" => 1, "UnmapMemObject" => 1 }, column(measurement.map(&:to_h), :launches))
  end

  def test_a_recording_has_the_scripts_unmap_and_not_the_collectors
    beside_a_dropped_mapping { |work| record(&work) }

    assert_empty report.tree.map { _1[:path].join(" > ") }.grep(/collect > cl/)
    assert_equal({ "MapBuffer" => 1, "UnmapMemObject" => 1 }, column(report.transfers, :visits))
    assert_equal 1, row("clEnqueueUnmapMemObject")[:visits]
  end

  def test_the_collectors_unmap_on_a_queue_that_is_held_up_does_not_stop_a_measurement
    held_up = context.create_command_queue(device)
    mapped, other = Array.new(2) { ints(1) }
    views = []
    out_of_reach { views << map_on(held_up, mapped) }
    held_up.enqueue_marker([gate])
    measurement = OpenCL.measure(warm_up: 0, repeat: 1) do
      views.clear
      collect_garbage
      queue.enqueue_fill_buffer(other, 2).wait
    end

    assert_equal ["FillBuffer"], measurement.map(&:name)
  ensure
    open_gate
    held_up.finish
  end

  private

  def map_on(queue, buffer) = queue.enqueue_map_buffer(buffer, OpenCL::MAP_READ, blocking: true).last

  # Yields work that maps one buffer and unmaps it, while the collector unmaps another.
  def beside_a_dropped_mapping
    mapped, other = Array.new(2) { ints(1) }
    views = []
    out_of_reach { views << map_on(queue, mapped) }
    result = yield(proc do
      other.map { nil }
      views.clear
      region("collect") { collect_garbage }
    end)
    queue.finish
    result.tap { assert_equal 0, mapped.map_count }
  end
end
