# frozen_string_literal: true

require "trace/export_case"

# Exports of many locations take room in proportion to the recording.
class ExportSizesTest < ExportCase
  MEMORY = <<~'RUBY'
    def peak = File.read("/proc/self/status")[/^VmHWM:\s*(\d+)/, 1].to_i * 1024
    Clverbs::Trace::Recording.new(ARGV[0])
    before = peak
    Clverbs::Trace.export(ARGV[0], ARGV[1], format: ARGV[2])
    print peak - before
  RUBY

  Trace::FORMATS.each do |format|
    { own: ->(index) { "job #{index}" }, shared: ->(_) { "job" } }.each do |kind, name|
      define_method("test_#{format}_grows_with_the_number_of_fibers_that_have_#{kind}_regions") do
        (small,), (large, memory) = [150, 1500].map { size_and_memory(one_visit_each(Array.new(_1, &name)), format) }

        assert_operator large, :<, 12 * small
        assert_operator memory, :<, 32 * MIB
      end
    end
  end

  def test_cube_sums_the_fibers_past_the_first_16_and_loses_nothing
    cube = read_back(one_visit_each(jobs(200)), :cube)
    root, *rows = cube[:rows]

    assert_equal [*Array.new(16) { "location #{_1}" }, "184 other fibers"], cube[:locations].map { _1[:name] }
    assert_equal [*1..16, (17..200).sum].map { _1 / 1e6 }, root[:time]
    assert_equal(jobs(200), rows.map { _1[:path].last })
    rows.each_with_index do |row, index|
      column = Array.new(17) { _1 == [index, 16].min ? 1 : 0 }

      assert_equal [column, column.map { _1 * (index + 1) / 1e6 }, column.map { _1 * index }],
                   row.values_at(:visits, :time, :bytes)
    end
  end

  def test_cube_merges_threads_fibers_and_queues_apart
    places = (["thread"] * 20) + (["fiber"] * 17) + ([{ queue: 0 }] * 163)
    cube = read_back(one_visit_each(jobs(200), places:), :cube)
    visits = cube[:rows].map { _1[:visits] }.transpose.map(&:sum)
    merged = cube[:locations].zip(visits).reject { |_, count| count == 1 }

    assert_equal 17 * 3, cube[:locations].size
    assert_equal [[{ name: "4 other threads", type: "thread" }, 4],
                  [{ name: "147 other queues", type: "accelerator stream" }, 147]], merged
  end

  def test_cube_keeps_every_fiber_where_they_share_their_regions
    cube = read_back(one_visit_each(["job"] * 500), :cube)

    assert_equal (1..500).map { _1 / 1e6 }, cube[:rows].last[:time]
  end

  def test_otf2_keeps_every_fiber_with_its_own_events
    folder = one_visit_each(jobs(200))
    visits = read_back(folder, :otf2)[:locations].map { otf2_visits([_1]) }

    assert_equal(jobs(200).each_with_index.map { |name, index| [{ name:, time: 1000 * (index + 1) }] }, visits)
    assert_equal 200, otf2_print(exported(folder, :otf2)).scan(/^LEAVE /).size
  end

  def test_otf2_keeps_the_events_of_a_busy_location_in_order_among_those_of_a_quiet_one
    busy = Array.new(40_000) { [[:enter, 1, 2 * _1, 0], [:leave, 1, (2 * _1) + 1, 0, 0]] }.flatten(1)
    folder = written(regions: ["f"], threads: [[[nil, 0, 1, 80_000, 0]], [[nil, 0, 40_000, 40_000, 0]]],
                     events: [[:enter, 0, 0, 0], *busy, [:leave, 0, 80_000, 0, 0]])
    dump = otf2_print(exported(folder, :otf2))
    times = [0, 1].map { |location| dump.scan(/^(?:ENTER|LEAVE) +#{location} +(\d+) /).flatten.map(&:to_i) }

    assert_equal [[0, 80_000], [*0...80_000]], times
  end

  private

  def jobs(count) = Array.new(count) { "job #{_1}" }

  # A location for each of +names+, all alive at once. The first one's visit takes 1 µs, the second's 2, and so on.
  def one_visit_each(names, places: ["fiber"] * names.size)
    regions = names.uniq
    locations = names.each_with_index.map do |name, index|
      node = { parent: nil, region: regions.index(name), visits: 1, time: 1000 * (index + 1), bytes: index }
      { name: "location #{index}", place: places[index], nodes: [node] }
    end
    nodes = locations.map { _1[:nodes].first }
    events = nodes.each_with_index.map { |node, index| [:enter, index, 0, node[:region]] } +
             nodes.each_with_index.map { |node, index| [:leave, index, *node.values_at(:time, :region, :bytes)] }
    written(regions:, threads: [], locations:, events:, devices: [{ name: "device", busy: 0 }])
  end

  def size_and_memory(folder, format)
    outcome = run_ruby("-rclverbs", "-e", MEMORY, folder, path = fresh_path, format.to_s)
    assert_success outcome
    [Dir["#{path}{,/**/*}"].select { File.file?(_1) }.sum { File.size(_1) }, Integer(outcome.stdout)]
  end
end
