# frozen_string_literal: true

require_relative "recorder_case"

# What keeps a recording's memory and cost from growing.
class RecordingLimitsTest < RecorderCase
  isolated "memory stays level over millions of events" do
    growth = record(trace: true, throttle: false) do
      visit "step", 300_000
      before = peak_memory
      visit "step", 2_000_000
      peak_memory - before
    end

    assert_equal({ "step" => 2_300_000 }, paths)
    assert_operator File.size("#{folder}/rank-0.events"), :>, 16 * MIB
    assert_operator growth, :<, 4 * MIB
  end

  def test_names_past_the_limit_share_a_region
    record { 66_000.times { |number| visit "name #{number}" } }
    profile = timeline.profile
    others = profile[:regions].index { _1[:name] == "(other regions)" }
    nodes = profile.dig(:locations, 0, :nodes).drop(1).reject { profile.dig(:regions, _1[:region], :role) == "wait" }
    visits = nodes.to_h { _1.values_at(:region, :visits) }

    assert_equal [65_536, 66_000], [visits.size, visits.values.sum]
    assert_equal 66_000 - 65_535, visits[others]
  end

  def test_deep_calls_go_to_their_caller_with_a_note
    descend = ->(depth) { depth.zero? || region("step") { descend[depth - 1] } }
    _, warning = capture_io { record(trace: true) { descend[200] && visit("after") } }

    assert_equal [128, 1], [report.tree.map { _1[:path].size }.max, paths["after"]]
    assert_mentions warning, 128
    assert_mentions printed_report, /^Note: .*128 deep/
    assert_trace_matches_profile
  end

  def test_later_fibers_take_over_the_timelines_of_collected_ones
    record(trace: true) { 5.times { 100.times { Fiber.new { visit "step" }.resume } && GC.start } }

    assert_equal({ "step" => 500 }, paths)
    assert_operator timeline.profile[:locations].size, :<, 250
    assert_trace_matches_profile
  end

  def test_a_tiny_frequent_region_is_left_out_of_the_trace_and_marked
    record_script! "100_250.times { Clverbs.region(:tiny) {} }", "--trace"
    visits, untraced = row("tiny").values_at(:visits, :untraced_visits)

    assert_includes 200..250, untraced
    assert_equal [100_250, visits - untraced], [visits, timeline.visits.count { _1.path.last == "tiny" }]
    assert_mentions printed_report, "tiny [throttled: a trace lacks #{untraced} brief visits]"
  end

  def test_throttling_can_be_turned_off
    record_script! "100_250.times { Clverbs.region(:tiny) {} }", "--no-throttle"

    assert_equal [100_250, nil], row("tiny").values_at(:visits, :untraced_visits)
    refute_match(/throttled/, printed_report)
  end

  def test_a_slow_region_is_not_throttled
    record(throttle: 3) { 10.times { region("slow") { sleep 0.001 } } }

    assert_equal [10, nil], row("slow").values_at(:visits, :untraced_visits)
  end

  def test_a_trace_keeps_the_throttled_visits_that_lead_to_something
    record(trace: true, throttle: 1000) do
      50_000.times { region("outer") { visit "inner" } }
      region("outer") { region("inner") { visit "rare" } }
    end

    assert_equal [%w[outer inner rare]], timeline.visits.map { _1.path.drop(1) }.select { _1.last == "rare" }
    assert_operator row("inner")[:untraced_visits], :>, 30_000
  end
end
