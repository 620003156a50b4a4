# frozen_string_literal: true

require_relative "recorder_case"

# `clverbs report NEW --against OLD`, of recordings whose numbers are written out. Times are milliseconds.
class TraceComparisonTest < RecorderCase
  OLD = { "solve" => 500, "load" => 300, "tiny" => 2, "sum_float (a.rb:3)" => 400 }.freeze

  def test_changes_come_largest_first_and_a_kernel_is_known_wherever_its_lines_have_moved
    changes = compare(1100, "solve" => 700, "load" => 250, "tiny" => 2, "sum_float (a.rb:5,6)" => 410).changes

    assert_equal([["(whole run)", 100], ["solve", 200], ["load", -50], ["sum_float", 10], ["tiny", 0]],
                 changes.map { [_1[:name], (_1[:change] * 1000).round] })
  end

  def test_only_what_is_slower_by_more_than_the_tolerance_and_matters_is_a_regression
    comparison = compare(1050, OLD.merge("solve" => 560, "tiny" => 9, "new" => 90))

    assert_equal ["The region solve took 0.56 s, against 0.5 s"], comparison.regressions(0.1)
    assert_empty comparison.regressions(0.15)
    assert_equal %w[run region region], comparison.regressions(0.04).map { _1.split[1] }
  end

  def test_a_run_that_failed_is_a_regression_however_quick
    assert_equal ["It raised"], compare(900, OLD, failures: ["It raised"]).regressions(0.1)
  end

  def test_the_command_fails_only_with_a_tolerance
    compare(1300, OLD.merge("solve" => 800))
    shown, judged, json = [[], %w[--tolerance 10%], %w[--tolerance 70 --json]]
                          .map { clverbs("report", "new", "--against", "old", *_1) }

    assert_equal [0, 1, 0], [shown, judged, json].map { _1.status.exitstatus }
    assert_match(/^500.00 ms +800.00 ms +\+60.0% +region  solve$/, shown.stdout)
    assert_mentions judged.stderr, "The run took 1.3 s, against 1 s"
    assert_equal [5, 0], JSON.parse(json.stdout).values_at("changes", "regressions").map(&:size)
    assert_equal 2, clverbs("report", "new", "--tolerance", "10").status.exitstatus
  end

  private

  def compare(duration, times = nil, failures: [], **named)
    Trace::Comparison.new(written("new", duration, times || named, failures), written("old", 1000, OLD, []))
  end

  def written(name, duration, times, failures)
    regions = times.keys.map { |region| { name: region, role: region.include?("(") ? "kernel" : "user" } }
    nodes = times.values.map.with_index { |time, region| { region:, visits: 1, time: time * 1_000_000, bytes: 0 } }
    device, host = nodes.partition { regions[_1[:region]][:role] == "kernel" }
    profile = { format: "clverbs recording", version: 2, complete: true, epoch: 1, duration: duration * 1_000_000,
                origin: { host: "node", pid: 1, rank: 0, ranks: 1, command: "a.rb" }, counters: [], notes: [],
                failures:, regions:, devices: [{ name: "Abacus", busy: 0 }],
                locations: [{ name: "thread 0", place: "thread", nodes: host },
                            { name: "queue 0", place: { queue: 0 }, nodes: device }] }
    FileUtils.mkdir_p("#{scratch}/#{name}")
    write("#{name}/rank-0.json", JSON.generate(profile))
    Trace::Report.new("#{scratch}/#{name}")
  end
end
