# frozen_string_literal: true

require_relative "recorder_case"

# Recordings whose process or disk gave out.
class PartialRecordingTest < RecorderCase
  parallelize_me!

  def test_what_was_flushed_before_a_kill_opens
    outcome = record_script(<<~RUBY, "--trace")
      Clverbs.region(:open) do
        100.times { Clverbs.region(:done) {} }
        sleep 0.05 until File.read("run/rank-0.json").include?('"visits":100')
        Process.kill(:KILL, $$)
      end
    RUBY

    assert_equal Signal.list["KILL"], outcome.status.termsig
    assert_equal({ "open" => 1, "open > done" => 100 }, paths)
    assert_trace_matches_profile
    Trace.export(folder, "#{scratch}/trace.json", format: :perfetto)

    assert_equal(100, JSON.load_file("#{scratch}/trace.json")["traceEvents"].count { _1["name"] == "done" })
    assert_opens_as_partial
  end

  def test_a_process_that_dies_at_once_leaves_a_recording_that_opens
    assert_equal 3, record_script("exit! 3", "--trace").status.exitstatus
    assert_opens_as_partial
  end

  def test_a_disk_that_fills_cuts_the_trace_short_but_not_the_profile_or_the_script
    outcome = record_script!(<<~RUBY, "--trace", "--no-throttle")
      #{limit_files_to(3 * MIB / 2)}
      400_000.times { Clverbs.region(:step) {} }
      puts :finished
    RUBY

    assert_equal ["finished\n", { "step" => 400_000 }], [outcome.stdout, paths]
    assert_mentions outcome.stderr, "The trace ends early"
    assert_includes 50_000...400_000, timeline.visits.size
    assert_opens_as_partial
  end

  def test_a_disk_with_no_room_for_the_profile_keeps_the_earlier_one
    outcome = record_script(<<~RUBY, "--trace")
      #{limit_files_to(1000)}
      50.times { Clverbs.region("step \#{_1}") {} }
      exit 5
    RUBY

    assert_equal 5, outcome.status.exitstatus
    assert_mentions outcome.stderr, "partial"
    assert_equal %w[rank-0.events rank-0.json], Dir.children(folder).sort
    assert_opens_as_partial
  end

  private

  # Writes then fail, as they do on a full disk.
  def limit_files_to(bytes) = "trap(:XFSZ, 'IGNORE'); Process.setrlimit(:FSIZE, #{bytes})"

  def assert_opens_as_partial
    assert report.to_h[:partial]
    assert_mentions clverbs("report", "run").stdout, /^Partial: /
  end
end
