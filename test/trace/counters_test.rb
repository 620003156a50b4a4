# frozen_string_literal: true

require_relative "recorder_case"

class CountersTest < RecorderCase
  def test_context_switches_count_each_sleep
    record(counters: "context-switches") { region("outer") { region("naps") { 20.times { sleep 0.001 } } } }

    assert_operator count("naps", "context-switches"), :>=, 20
    assert_operator count("outer", "context-switches"), :>=, count("naps", "context-switches")
    assert_mentions printed_report, /Bytes +context-switches \(count\) +Region/
  end

  def test_task_clock_is_the_threads_own_processor_time
    capture_io do
      record(counters: [:"task-clock"]) { region("waits") { Thread.new { region("works") { work(0.1) } }.join } }
    end
    skip "perf events are not allowed here" if report.recording.notes.any?

    assert_operator count("works", "task-clock"), :>, 80_000_000
    assert_operator count("works", "task-clock"), :<, row("works")[:inclusive] * 1.1e9
    assert_operator count("waits", "task-clock"), :<, 50_000_000
  end

  def test_a_counter_that_is_lacking_has_a_note_and_no_column
    outcome = record_script!("Clverbs.region(:work) {}", "--counters", "PAPI_FP_OPS,context-switches")

    assert_equal ["context-switches"], row("work")[:counters].keys
    assert_mentions outcome.stderr, "PAPI_FP_OPS is not available"
    assert_equal ["Note:"], printed_report.lines.grep(/PAPI_FP_OPS/).map { _1.split.first }
  end

  def test_a_hardware_counter_counts_or_is_said_to_be_lacking
    _, warning = capture_io { record(counters: %w[PAPI_TOT_INS]) { region("works") { work(0.01) } } }
    instructions = count("works", "PAPI_TOT_INS")

    instructions ? assert_operator(instructions, :>, 1000) : assert_mentions(warning, "PAPI_TOT_INS is not available")
  end

  def test_an_unknown_name_is_refused_with_the_known_ones_and_leaves_no_folder
    assert_error(Trace::Error, "cylces", "cycles", "PAPI_TOT_CYC") { record(counters: %w[cylces]) { flunk } }
    refute_path_exists folder
  end

  private

  def count(name, counter) = row(name).dig(:counters, counter)
  def processor_time = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)

  def work(seconds)
    deadline = processor_time + seconds
    10_000.times.sum while processor_time < deadline
  end
end
