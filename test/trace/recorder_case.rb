# frozen_string_literal: true

require "fileutils"
require "json"
require "pathname"
require "tmpdir"
require "test_helper"
require_relative "timeline"

# The base of the tests that make recordings. A process has one recorder, so only those that record in a child may run
# in parallel.
class RecorderCase < ClverbsTest
  Trace = Clverbs::Trace
  CLVERBS = "#{Subprocess::ROOT}/exe/clverbs".freeze
  MS = 1_000_000

  def after_teardown
    FileUtils.remove_entry(@scratch) if @scratch
    super
  end

  private

  def scratch = @scratch ||= Dir.mktmpdir("clverbs")
  def folder = File.join(scratch, "run")
  def write(name, text) = File.join(scratch, name).tap { |path| File.binwrite(path, text) }

  def record(**options, &) = Clverbs.record(folder, **options, &)
  def region(name, &) = Clverbs.region(name, &)
  def visit(name, times = 1) = times.times { region(name) { nil } }

  # Runs in the scratch folder.
  def clverbs(*arguments, env: {}) = run_ruby("-C", scratch, CLVERBS, *arguments, env:)

  def record_script(source, *options, env: {})
    write("script.rb", source)
    clverbs("record", "-o", "run", *options, "script.rb", env:)
  end

  def record_script!(...) = record_script(...).tap { |outcome| assert_success outcome }

  def printed_report(*options)
    require "clverbs/cli"
    out, err = capture_io { @status = Clverbs::CLI.run(["report", *options, folder]) }
    assert_equal [0, ""], [@status, err]
    out
  end

  def report = Trace::Report.new(folder)
  def row(name, rows = report.flat) = rows.find { _1[:name] == name } || flunk("no #{name} in #{rows}")
  def column(rows, key) = rows.to_h { |row| row.values_at(:name, key) }

  # The visits to each call path of the script's own, without the region that stands for the whole script.
  def paths
    script = File.basename(report.to_h.dig(:processes, 0, :command).split.first)
    report.tree.select { %w[user method].include?(_1[:role]) }
          .to_h { |row| [(row[:path] - [script]).join(" > "), row[:visits]] }.except("")
  end

  def timeline(stem = "rank-0") = Timeline.new(File.join(folder, stem))

  # The trace nests, and has the very visits and times that the profile has.
  def assert_trace_matches_profile(stem = "rank-0")
    trace = timeline(stem)
    totals = trace.visits.group_by { [_1.location, _1.path] }.transform_values { [_1.size, _1.sum(&:time)] }

    refute_empty totals
    assert_equal trace.profiled, totals
  end
end
