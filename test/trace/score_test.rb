# frozen_string_literal: true

require_relative "recorder_case"
require "support/written_recording"

# The size that a report foretells for a trace, against the size that it has.
class TraceSizeTest < RecorderCase
  def test_of_regions
    record(trace: true) { 100.times { region("outer") { visit "inner", 200 } } }

    assert_foretold report.score[:trace_bytes], folder
  end

  def test_of_kernels_and_transfers
    values = zeros(1)
    record(trace: true) do
      300.times do
        program.add(queue, 1, values, 1)
        queue.enqueue_read_buffer(values, blank(4))
      end
    end

    assert_foretold report.score[:trace_bytes], folder
  end

  def test_with_the_suggested_filter
    work = proc { 500.times { region("outer") { visit "inner", 200 } } }
    record(throttle: false, &work)
    Clverbs.record("#{scratch}/filtered", trace: true, filter: write("filter", report.score[:filter]), &work)

    assert_equal ["inner"], report.score[:excluded]
    assert_foretold report.score[:filtered_trace_bytes], "#{scratch}/filtered"
  end

  def test_slow_visits_keep_a_region_out_of_the_filter_but_one_pause_does_not
    times = [["paused", 30, 25], ["slow", 300, 250], ["busy", 900, 250]]
    regions = times.map { |name, _, slow| [name, "user", { slow_time: slow * MS }] }
    nodes = times.map.with_index { |(_, total), region| [nil, region, 1_000_000, total * MS, 0] }
    WrittenRecording.write(folder, regions:, threads: [nodes], version: 2)

    assert_equal %w[busy paused], report.score[:excluded].sort
  end

  private

  def assert_foretold(estimate, folder)
    assert_includes 0.75..1.35, estimate.fdiv(File.size("#{folder}/rank-0.events"))
  end
end
