# frozen_string_literal: true

require "trace/export_case"

# What each format makes of chosen names, numbers and endings.
class ExportFormatsTest < ExportCase
  PLAIN_NAMES = ["it's", "a & b &amp; <c>", "]]>", "Größe été 速い 🚀", "back\\slash", "%s %n", "tab\there", "",
                 "long" * 25_000].freeze
  # Each with what it becomes in the formats that cannot hold it.
  HARD_NAMES = {
    'say "hi"' => { tau: "say ＂hi＂" },
    "Version#<=>" => { tau: "Version#<=＞" },
    "a => b" => { tau: "a =＞ b" },
    "main [{file} {1,2}]" => { tau: "main [｛file} {1,2}]" },
    "[{a: 1}]" => { tau: "[｛a: 1}]" },
    "a [@] b" => { tau: "a [＠] b" },
    " padded " => { tau: "padded" },
    "two\nlines" => { tau: "two\uFFFDlines" },
    "escape\e" => { tau: "escape\uFFFD", cube: "escape\uFFFD" },
    "nul\0here" => { tau: "nul\uFFFDhere", cube: "nul\uFFFDhere", otf2: "nul\uFFFDhere" }
  }.freeze

  # Each path's visits, microseconds and bytes. Depth first, breadth first and by family are all different orders.
  TREE = { "a" => [2, 900, 11], "b" => [3, 800, 12], "ac" => [5, 500, 13], "bd" => [7, 450, 14], "ad" => [11, 300, 15],
           "ace" => [13, 200, 16], "acb" => [17, 150, 17], "bde" => [19, 90, 18], "acef" => [23, 40, 19],
           "adf" => [29, 10, 20] }.freeze

  KILLED = <<~'RUBY'
    Clverbs.record(ARGV[0], trace: true) do
      Clverbs.region("outer") do
        Process.wait(fork { 3.times { Clverbs.region("child") {} } })
        2.times { Clverbs.region("parent") {} }
        sleep 0.05 until File.read("#{ARGV[0]}/rank-0.json").include?('"name":"parent"')
        Process.kill(:KILL, Process.pid)
      end
    end
  RUBY

  Trace::FORMATS.each do |format|
    define_method("test_#{format}_changes_only_the_names_that_it_cannot_hold") do
      expected = PLAIN_NAMES + HARD_NAMES.map { |name, changed| changed.fetch(format, name) }

      assert_equal expected.tally, visits_in(visits_to(PLAIN_NAMES + HARD_NAMES.keys), format)
    end

    define_method("test_#{format}_holds_a_killed_process_and_its_forked_child") do
      assert_equal({ "parent" => 2, "child" => 3 }, visits_in(killed, format).slice("parent", "child"))
    end
  end

  def test_otf2_print_takes_any_name_and_one_of_megabytes_is_cut_short
    dump = otf2_print(exported(visits_to([*PLAIN_NAMES, *HARD_NAMES.keys, "é" * (3 * MIB)]), :otf2))

    assert_equal 2 * MIB, dump[/^STRING .*"((?:\xC3\xA9)++)"$/n, 1].bytesize
  end

  def test_cube_keeps_each_value_with_its_path_and_location
    rows = read_back(branching, :cube)[:rows].to_h { [_1[:path].drop(1).join, _1.values_at(:visits, :time, :bytes)] }
    expected = TREE.transform_values do |visits, micros, bytes|
      [[visits, 100 * visits], [micros / 1e6, 100 * micros / 1e6], [bytes, 100 * bytes]]
    end

    assert_equal({ "" => [[0, 0], [0.0017, 0.17], [0, 0]], **expected }, rows)
  end

  def test_tau_keeps_each_value_with_its_path
    rows = read_back(branching, :tau).select { _1[:node].zero? && !_1[:path].one? }
    expected = TREE.to_h do |path, (visits, micros)|
      [path, [visits, micros, micros - TREE.sum { |other, values| other.chop == path ? values[1] : 0 }]]
    end

    assert_equal(expected, rows.to_h { [_1[:path].drop(1).join, _1.values_at(:calls, :inclusive, :exclusive)] })
  end

  def test_tau_counts_the_time_of_a_recursive_region_once
    folder = written(regions: ["f"], threads: [[[nil, 0, 1, 9000, 0], [0, 0, 2, 4000, 0]]])

    assert_match(/^"f" 3 2 9.000 9.000 0 GROUP="TAU_USER"/, File.read("#{exported(folder, :tau)}/profile.0.0.0"))
  end

  def test_tau_has_one_line_for_regions_that_it_cannot_tell_apart
    profile = File.read("#{exported(visits_to([%w[f user], %w[f method], "f "]), :tau)}/profile.0.0.0")

    assert_equal ["3 0 3.000 3.000"], profile.scan(/^".TAU application => f *" (.*) 0 GROUP/).flatten
  end

  def test_otf2_has_each_rdma_verb_as_an_operation_on_a_window
    posts = (0..5).flat_map do |verb|
      [[:post, 0, verb, verb, 64, 100 + verb], [:completion, 0, verb, verb, 5, 100 + verb, 0]]
    end
    folder = written(regions: ["f"], threads: [[[nil, 0, 1, 9, 0]]], events: [[:enter, 0, 0, 0], *posts])
    dump = otf2_print(exported(folder, :otf2))
    operations = dump.scan(/^RMA_(GET|PUT|ATOMIC) .*"RDMA_WINDOW".*(?:Bytes|Type): (\w+),.*Matching: (\d+)/)

    assert_equal [%w[GET 5 100], %w[PUT 64 101], %w[PUT 64 102], %w[GET 64 103], %w[ATOMIC FETCH_AND_ADD 104],
                  %w[ATOMIC COMPARE_AND_SWAP 105]], operations
    assert_equal operations.map(&:last), dump.scan(/^RMA_OP_COMPLETE_NON_BLOCKING .*Matching: (\d+)/).flatten
  end

  def test_otf2_keeps_time_in_order_when_a_transfer_has_events_inside
    events = [[:enter, 0, 1, 0], [:post, 0, 5, 1, 64, 100], [:leave, 0, 9, 0, 32]]
    folder = written(regions: [%w[f upload]], threads: [[[nil, 0, 1, 8, 32]]], events:)

    assert_equal %w[1 5 5 9 9], otf2_print(exported(folder, :otf2)).scan(/^(?:ENTER|LEAVE|RMA_\w+) +0 +(\d+) /).flatten
  end

  def test_otf2_keeps_events_that_fill_many_chunks
    events = Array.new(30_000) { |i| [[:enter, 0, 2 * i, 0], [:leave, 0, (2 * i) + 1, 0, 0]] }.flatten(1)
    folder = written(regions: ["f"], threads: [[[nil, 0, 30_000, 30_000, 0]]], events:)

    assert_equal 30_000, otf2_print(exported(folder, :otf2)).scan(/^LEAVE /).size
  end

  private

  def killed
    shared_recording { |folder| assert_equal 9, run_ruby("-rclverbs", "-e", KILLED, folder).status&.termsig }
  end

  # With no trace. The second rank has values 100 times as large, and meets its paths in another order.
  def branching
    [TREE.keys, TREE.keys.reverse.sort_by(&:size)].each_with_index.map do |paths, rank|
      regions = paths.map { _1[-1] }.uniq
      nodes = paths.map do |path|
        visits, micros, bytes = TREE[path].map { _1 * (100**rank) }
        [paths.index(path.chop), regions.index(path[-1]), visits, 1000 * micros, bytes]
      end
      written(scratch("tree"), regions:, threads: [nodes], rank:, ranks: 2)
    end.last
  end
end
