# frozen_string_literal: true

require "trace/export_case"

class CounterUnitsTest < ExportCase
  def test_a_recording_stores_its_counters_units
    Clverbs.record(folder = fresh_path, counters: "context-switches") { nil }

    assert_equal [2, ["count"]], JSON.load_file("#{folder}/rank-0.json").values_at("version", "counter_units")
    assert_equal({ "context-switches" => "count" }, Trace::Report.new(folder).to_h[:counter_units])
  end

  def test_a_recording_without_units_has_them_by_its_counters_names
    assert_equal({ "PAPI_TOT_CYC" => "count", "task-clock" => "ns" }, units_of(counted(%w[PAPI_TOT_CYC task-clock])))
    assert_empty units_of(VERSION_1)
  end

  def test_only_the_counters_that_every_process_has_are_given
    folder = counted(%w[heat energy], counter_units: %w[J nJ], ranks: 2)
    counted(%w[energy], folder, counter_units: %w[nJ], rank: 1, ranks: 2)

    assert_equal({ "energy" => "nJ" }, units_of(folder))
  end

  def test_units_that_do_not_match_the_counters_are_refused
    assert_error(Trace::Error, "wrong number of units") { units_of(counted(%w[a b], counter_units: %w[ns])) }
  end

  def test_cube_gives_each_counter_its_unit
    cube = read_back(counted(%w[cycles task-clock energy], counter_units: %w[count ns nJ]), :cube)

    assert_equal({ cycles: "occ", "task-clock": "ns", energy: "nJ" }, cube[:units].except(:visits, :time, :bytes))
    assert_equal [[1], [2], [3]], cube[:rows].last.values_at(:cycles, :"task-clock", :energy)
  end

  private

  def units_of(folder) = Trace::Recording.new(folder).counter_units

  def counted(counters, folder = fresh_path, **profile)
    node = { parent: nil, region: 0, visits: 1, time: 9, bytes: 0, counters: [*1..counters.size] }
    locations = [{ name: "thread 0", place: "thread", nodes: [node] }]
    written(folder, regions: ["f"], threads: [], locations:, counters:, **profile)
  end
end
