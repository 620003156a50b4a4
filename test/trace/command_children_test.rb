# frozen_string_literal: true

require_relative "recorder_case"

# `clverbs record -- COMMAND`
class RecordedCommandTest < RecorderCase
  def test_rake_and_the_rubies_that_it_starts_are_one_recording
    write "Rakefile", "task(:test) { 2.times { ruby 'child.rb' } }"
    write "child.rb", "Dir.chdir('/')\nClverbs.region('child') { sleep 0.3 }"
    outcome = clverbs("record", "--trace", "-o", "run", "--", RbConfig.ruby, Gem.bin_path("rake", "rake"), "test")

    assert_success outcome
    assert_equal [3, false, 2], [report.recording.processes.map { _1[:name] }.uniq.size, report.recording.partial?,
                                 row("child")[:visits]]
    assert_equal ["child.rb", 2], report.lines.first.values_at(:file, :line)
    need_program "otf2-print"
    Trace::FORMATS.each { |format| Trace.export(folder, "#{scratch}/#{format}", format:) }
  end

  def test_any_command_keeps_its_arguments_and_its_status_and_gets_a_folder_of_its_name
    outcome = clverbs("record", "--", "sh", "-c", '"$0" -e "print ARGV[0]" "$1"; exit 7', RbConfig.ruby, "a; b")

    assert_equal [7, "a; b", "clverbs: recording in clverbs-sh\n"],
                 [outcome.status.exitstatus, outcome.stdout, outcome.stderr]
    assert_equal 1, Trace::Report.new("#{scratch}/clverbs-sh").recording.processes.size
  end

  def test_a_ruby_that_becomes_another_leaves_a_whole_recording
    assert_success clverbs("record", "-o", "run", "--", RbConfig.ruby, "-e", "exec RbConfig.ruby, '-e', 'nil'")
    assert_equal [2, []], [report.recording.processes.size, report.recording.gaps]
  end

  def test_a_script_after_the_dashes_is_still_a_script
    write "script.rb", "nil"
    assert_success clverbs("record", "-o", "run", "--", "script.rb")
    assert_equal ["rank 0"], report.recording.processes.map { _1[:name] }
  end

  def test_mistakes_are_refused_before_the_command_runs
    record { nil }
    { %w[-o run -- touch ran] => "earlier recording", %w[--filter absent -- touch ran] => "absent",
      %w[-o new -- no-such-command] => "no-such-command", %w[touch ran] => "after --" }.each do |arguments, words|
      outcome = clverbs("record", *arguments)

      assert_equal [1, 1], [outcome.status.exitstatus, outcome.stderr.lines.size], outcome.to_s
      assert_mentions outcome.stderr, words
    end
    refute_path_exists "#{scratch}/ran"
  end
end
