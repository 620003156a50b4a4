# frozen_string_literal: true

require_relative "recorder_case"

# The tables, of a recording whose numbers are written by hand.
class TraceReportTest < RecorderCase
  REGIONS = { "main" => "user", "solve" => "user", "io\e[2J" => "user", "saxpy" => "kernel",
              "WriteBuffer" => "upload" }.freeze

  def setup
    FileUtils.mkdir(folder)
    [200, 600].each_with_index { |solve, rank| write_rank(rank, solve) }
  end

  def test_the_flat_profile_sums_paths_and_ranks_with_the_most_exclusive_time_first
    assert_equal [["main", 2, 2.0, 1.0], ["solve", 8, 0.8, 0.7], ["io\e[2J", 6, 0.3, 0.3]],
                 rounded(report.flat, :name, :visits, :inclusive, :exclusive)
  end

  def test_the_tree_is_depth_first_with_the_heaviest_branch_first
    assert_equal [[%w[main], 2.0], [%w[main solve], 0.8], [["main", "solve", "io\e[2J"], 0.1],
                  [["main", "io\e[2J"], 0.2]],
                 rounded(report.tree, :path, :inclusive)
  end

  def test_kernels_transfers_and_devices
    assert_equal [["saxpy", 20, 0.4, 0.02]], rounded(report.kernels, :name, :visits, :time, :mean)
    assert_equal [["WriteBuffer", 600_000_000, 6.0]], rounded(report.transfers, :name, :bytes, :gb_per_second)
    assert_equal [[0.25, 0.75, 0.75]] * 2, rounded(report.devices, :busy, :idle, :idle_fraction)
  end

  def test_imbalance_names_the_slowest_rank
    rows = rounded(report.imbalance, :name, :min, :mean, :max, :ratio, :slowest_rank)

    assert_equal [["main", 0.3, 0.5, 0.7, 1.4, 0], ["solve", 0.15, 0.35, 0.55, 1.571, 1]], rows.first(2).sort
    assert_equal [1.0] * 3, rows.drop(2).map { _1[4] }
  end

  def test_the_text_has_each_table_with_units
    lines = printed_report.lines.map { _1.split.join(" ") }

    assert_empty ["script.rb: 1.00 s, 2 processes on node", "8 800.00 ms 700.00 ms - solve",
                  "20 400.00 ms 20.00 ms saxpy",
                  "4 100.00 ms 600.00 MB 6.00 WriteBuffer", "250.00 ms 750.00 ms 75.0 Abacus (rank 1)",
                  "150.00 ms 350.00 ms 550.00 ms 1.57 1 solve", '6 300.00 ms 300.00 ms - io\e[2J'] - lines
  end

  def test_a_short_tree_keeps_its_heaviest_paths_and_says_what_is_left_out
    tree = printed_report("--rows", "3")[/^Call tree\n.*?\n(.*?)\n\n/m, 1].lines(chomp: true)

    assert_equal(["main", "  solve", '  io\e[2J', nil], tree.map { _1[/ -  (.*)/, 1] })
    assert_equal "and 1 more; see --rows", tree.last
    refute_match(/more; see/, printed_report("--rows", "0"))
  end

  def test_json_has_every_table_whatever_the_rows
    json = JSON.parse(printed_report("--json", "--rows", "1"), symbolize_names: true)

    assert_equal [false, 1.0], json.values_at(:partial, :duration)
    assert_equal [2, 3, 4, 1, 1, 2, 5],
                 json.values_at(:processes, :flat, :tree, :kernels, :transfers, :devices, :imbalance).map(&:size)
    assert_equal report.to_h, json
  end

  def test_a_report_inspects_on_one_line
    assert_equal "#<Clverbs::Trace::Report of #<Clverbs::Trace::Recording 2 processes, 1.0 s>>", report.inspect
    assert_equal "#<Clverbs::Trace::Node main on thread 0, 1 visits>", report.recording.nodes.first.inspect
  end

  def test_a_folder_without_a_recording_is_a_failure_without_a_backtrace
    outcome = clverbs("report", "absent")

    assert_equal [1, "", 1], [outcome.status.exitstatus, outcome.stdout, outcome.stderr.lines.size]
    assert_mentions outcome.stderr, "absent"
  end

  private

  def rounded(rows, *keys) = rows.map { |row| row.values_at(*keys).map { _1.is_a?(Float) ? _1.round(3) : _1 } }
  def node(parent, region, visits, time, bytes = 0) = { parent:, region:, visits:, time: time * MS, bytes: }

  def write_rank(rank, solve)
    host = [node(nil, 0, 1, 1000), node(0, 2, 1, 100), node(0, 1, 4, solve), node(2, 2, 2, 50)]
    commands = [node(nil, 3, 10, 200), node(nil, 4, 2, 50, 300_000_000)]
    profile = {
      format: "clverbs recording", version: 1, complete: true, epoch: 10**18, duration: 1000 * MS, event_bytes: nil,
      origin: { host: "node", pid: 10 + rank, parent_pid: nil, rank:, ranks: 2, job: nil, command: "script.rb" },
      counters: [], notes: [], regions: REGIONS.map { |name, role| { name:, role: } },
      devices: [{ name: "Abacus", busy: 250 * MS }],
      locations: [{ name: "thread 0", place: "thread", nodes: host },
                  { name: "queue 0", place: { queue: 0 }, nodes: commands }]
    }
    write("run/rank-#{rank}.json", JSON.generate(profile))
    write("run/rank-#{rank}.events", "")
  end
end
