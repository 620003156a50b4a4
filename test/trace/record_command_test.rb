# frozen_string_literal: true

require_relative "recorder_case"

class RecordCommandTest < RecorderCase
  parallelize_me!

  def test_the_script_sees_and_prints_what_it_would_under_ruby
    write("script.rb", <<~RUBY)
      p $0, __FILE__ == $0, ARGV, DATA.read, ENV.keys.grep(/CLVERBS_RECORD/), Gem.loaded_specs.keys.sort
      warn "careful"
      __END__
      data
    RUBY
    words = ["script.rb", "--trace", "-o", "two words", "", "--", "--help", "é", "caf\xE9"]
    plain = run_ruby("-C", scratch, *words)
    recorded = clverbs("record", "-o", "run", *words)

    assert_success recorded
    assert_equal [plain.stdout, "careful\n"], [recorded.stdout, recorded.stderr]
    assert_nil timeline.profile[:event_bytes]
  end

  def test_the_exit_status_is_the_scripts
    assert_equal 7, record_script("Clverbs.region(:last) { exit 7 }").status.exitstatus
    assert_complete "last" => 1
  end

  def test_an_exception_is_shown_as_the_scripts
    outcome = record_script("Clverbs.region(:last) { raise 'boom' }")

    assert_equal 1, outcome.status.exitstatus
    assert_match(/\Ascript.rb:1:.*boom/, outcome.stderr)
    assert_complete "last" => 1
  end

  %w[INT TERM].each do |signal|
    define_method("test_sig#{signal.downcase}_ends_the_script_and_completes_the_recording") do
      outcome = record_script("Clverbs.region(:last) { Process.kill(:#{signal}, $$) && sleep }")

      assert_equal Signal.list[signal], outcome.status.termsig
      assert_complete "last" => 1
    end
  end

  def test_the_scripts_exit_handlers_are_recorded_wherever_it_has_moved_to
    record_script! "Dir.chdir('/'); at_exit { Clverbs.region(:handler) {} }"

    assert_complete "handler" => 1
  end

  def test_default_folders_are_numbered_and_named
    write("my job.rb", "")
    messages = Array.new(2) { clverbs("record", "my job.rb").stderr }

    assert_equal ["clverbs: recorded in clverbs-my_job\n", "clverbs: recorded in clverbs-my_job-2\n"], messages
    assert_equal ["clverbs-my_job", "clverbs-my_job-2", "my job.rb"], Dir.children(scratch).sort
    assert_equal %w[rank-0.events rank-0.json], Dir.children("#{scratch}/clverbs-my_job").sort
  end

  def test_an_earlier_recording_is_left_alone_and_the_script_is_not_run
    record_script! "Clverbs.region(:first) {}"
    outcome = record_script("puts :ran")

    assert_equal [1, ""], [outcome.status.exitstatus, outcome.stdout]
    assert_mentions outcome.stderr, "run", "earlier recording"
    assert_complete "first" => 1
  end

  def test_a_folder_may_have_accents_in_the_c_locale
    write("script.rb", "")

    assert_success clverbs("record", "-o", "été", "script.rb", env: { "LC_ALL" => "C" })
    assert_path_exists "#{scratch}/été/rank-0.json"
  end

  def test_a_missing_script_is_named
    outcome = clverbs("record", "absent.rb")

    assert_equal 1, outcome.status.exitstatus
    assert_mentions outcome.stderr, "absent.rb"
    assert_empty Dir.children(scratch)
  end

  def test_a_scripts_own_recording_becomes_a_region
    outcome = record_script!("p Clverbs.record('inner') { Clverbs.region(:work) { 42 } }")

    assert_equal "42\n", outcome.stdout
    assert_complete "Clverbs.record" => 1, "Clverbs.record > work" => 1
    refute_path_exists "#{scratch}/inner"
  end

  def test_commands_still_running_at_exit_are_waited_for
    record_script! <<~RUBY
      program = OpenCL.build(#{Fixtures.source(:basic).dump})
      3.times { program.spin(OpenCL.queue, 1, OpenCL.buffer([0], type: :uint), 1 << 22) }
    RUBY

    assert_equal({ "spin" => 3 }, column(report.kernels, :visits))
    assert_empty report.recording.notes
  end

  private

  def assert_complete(expected)
    assert_equal expected, paths
    refute_predicate report.recording, :partial?
  end
end
