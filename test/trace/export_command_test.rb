# frozen_string_literal: true

require "trace/export_case"

# Where an export goes, and when it is refused.
class ExportCommandTest < ExportCase
  CRAMPED = <<~RUBY
    folder, path, format, room = ARGV
    trap("XFSZ", "IGNORE")
    Process.setrlimit(:FSIZE, Integer(room))
    begin
      Clverbs::Trace.export(folder, path, format:)
    rescue Clverbs::Trace::Error => e
      puts e.message
    end
  RUBY

  def test_the_command_is_silent_and_leaves_only_its_output
    outcome = export_command(VERSION_1, "--format", "otf2", "-o", scratch("new/deep/"))

    assert_success outcome
    assert_equal ["", ""], [outcome.stdout, outcome.stderr]
    assert_equal ["deep"], Dir.children(scratch("new"))
    assert_path_exists scratch("new/deep/traces.otf2")
  end

  def test_a_partial_recording_is_exported_with_a_warning
    outcome = export_command(visits_to(["f"], complete: false), "-f", "cube", "-o", scratch("out"))

    assert_success outcome
    assert_mentions outcome.stderr, "partial", "rank 0"
    assert_path_exists scratch("out")
  end

  def test_mistakes_get_one_line_and_a_failure
    { [VERSION_1, "-f", "cube"] => "--output", [VERSION_1, "-f", "cub", "-o", scratch("out")] => "cube",
      [scratch, "-f", "tau", "-o", scratch("out")] => "no recording" }.each do |arguments, mention|
      outcome = export_command(*arguments)

      refute_predicate outcome.status, :success?
      assert_match(/\Aclverbs.*#{mention}/, outcome.stderr)
    end
    assert_empty Dir.children(scratch)
  end

  def test_a_timeline_needs_a_trace
    folder = written(regions: ["f"], threads: [[[nil, 0, 1, 9, 0]]])

    %i[otf2 perfetto].each { |format| assert_error(Trace::Error, "--trace") { exported(folder, format) } }
  end

  def test_a_recording_with_no_visits_is_refused
    folder = written(regions: [], threads: [[]], events: [])

    Trace::FORMATS.each { |format| assert_error(Trace::Error, "no visits") { exported(folder, format) } }
  end

  def test_a_folder_must_be_empty
    %i[otf2 tau].each do |format|
      Dir.mkdir(folder = fresh_path)
      Trace.export(VERSION_1, folder, format:)
      first = Dir.children(folder).sort

      assert_error(Trace::Error, folder, "empty folder") { Trace.export(visits_to(["f"]), folder, format:) }
      refute_empty first
      assert_equal first, Dir.children(folder).sort
    end
  end

  def test_a_file_is_replaced_and_a_link_to_it_stays_a_link
    File.write(scratch("file"), "old")
    File.symlink("file", scratch("link"))
    Trace.export(VERSION_1, scratch("link"), format: :perfetto)

    assert_equal "file", File.readlink(scratch("link"))
    assert_match(/\A\{"traceEvents":/, File.read(scratch("file")))
  end

  def test_a_file_and_a_folder_do_not_replace_each_other
    File.write(scratch("file"), "old")

    assert_error(Trace::Error, "empty folder") { Trace.export(VERSION_1, scratch("file"), format: :tau) }
    assert_error(Trace::Error, "plain file") { Trace.export(VERSION_1, scratch, format: :cube) }
    assert_equal "old", File.read(scratch("file"))
  end

  def test_an_export_that_fails_leaves_things_as_they_were
    folder = written(scratch("run"), regions: ["f"], threads: [[[nil, 0, 1, 9, 0]]], events: [[:leave, 0, 0, 0, 0]])
    File.write(scratch("file"), "old")

    assert_error(Trace::Error, "damaged") { Trace.export(folder, scratch("file"), format: :perfetto) }
    assert_error(Trace::Error, "damaged") { Trace.export(folder, scratch("archive"), format: :otf2) }
    assert_equal [%w[file run], "old"], [Dir.children(scratch).sort, File.read(scratch("file"))]
  end

  # libotf2 holds back 4 MiB of a file, and fails in different ways before and after that.
  def test_a_full_disk_is_an_error_that_leaves_nothing
    traces = { "small" => 30_000, "large" => 300_000 }.map do |name, visits|
      Clverbs.record(scratch(name), trace: true, throttle: false) { visits.times { Clverbs.region("f") { nil } } }
      scratch(name)
    end
    [*traces.product([:otf2], [100_000]), *[VERSION_1].product(Trace::FORMATS, [200])].each do |folder, format, room|
      outcome = run_ruby("-rclverbs", "-e", CRAMPED, folder, scratch("out"), format.to_s, room.to_s)

      assert_success outcome
      assert_match(/too large/, outcome.stdout)
      assert_equal ["", %w[large small]], [outcome.stderr, Dir.children(scratch).sort]
    end
  end

  def test_threads_export_into_one_folder_at_once
    names = Array.new(5000) { "region #{_1}" }
    folder = visits_to(names)
    paths = Array.new(4) { fresh_path }
    paths.map { |path| Thread.new { Trace.export(folder, path, format: :perfetto) } }.each(&:join)

    read_exports(:perfetto, *paths).each { |events| assert_equal(5000, events.count { _1[:ph] == "X" }) }
  end

  # The loader stops at the first file of a name, so these hide the real ones. Version 2 lacks a symbol as they do.
  def test_without_libotf2_the_error_says_what_to_install
    other_library = File.read("/proc/self/maps")[%r{/\S*/libm\.so\S*}]
    %w[libotf2.so.10 libopen-trace-format2.so.10 libotf2.so].each { File.symlink(other_library, scratch(_1)) }
    env = { "LD_LIBRARY_PATH" => [scratch, *ENV.fetch("LD_LIBRARY_PATH", nil)].join(":"), "EBROOTOTF2" => nil }
    outcome = export_command(VERSION_1, "-f", "otf2", "-o", scratch("out"), env:)

    assert_equal 1, outcome.status.exitstatus
    assert_match(/\Aclverbs.*OTF2 3.x cannot be loaded.*apt install libotf2-trace-dev.*\n\z/, outcome.stderr)
    refute_path_exists scratch("out")
  end

  private

  def export_command(*arguments, env: {}) = run_ruby(CLVERBS, "export", *arguments, env:)
end
