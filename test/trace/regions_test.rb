# frozen_string_literal: true

require_relative "recorder_case"

class RegionsTest < RecorderCase
  def test_blocks_give_their_values_with_or_without_a_recording
    assert_equal [1, 2], region(:alone) { [1, 2] }
    assert_equal(42, record { region("inner") { 42 } })
    assert_equal({ "inner" => 1 }, paths)
  end

  def test_each_call_path_counts_its_visits
    record(trace: true) do
      3.times { region("outer") { visit("inner", 4) && visit(:inner) } }
      visit "inner", 2
    end

    assert_equal({ "outer" => 3, "outer > inner" => 15, "inner" => 2 }, paths)
    assert_equal 17, row("inner")[:visits]
    assert_trace_matches_profile
  end

  def test_times_agree_with_the_hosts_clock
    inside = outside = nil
    record { outside = seconds { region("outer") { region("inner") { inside = seconds { sleep 0.05 } } } } }
    outer, inner = %w[outer inner].map { row(_1) }

    assert_includes (inside * 0.99)..(outside * 1.01), inner[:inclusive]
    assert_in_delta outer[:inclusive] - inner[:inclusive], outer[:exclusive], 1e-9
  end

  def test_a_region_ends_however_its_block_is_left
    record(trace: true) do
      assert_raises(IOError) { region("raises") { region("deep") { raise IOError } } }
      assert_equal 1, catch(:out) { region("throws") { throw :out, 1 } }
      assert_equal 2, region("breaks") { break 2 }
      assert_raises(Timeout::Error) { Timeout.timeout(0.05) { region("times out") { sleep } } }
      visit "after"
    end

    assert_equal ["after", "breaks", "raises", "raises > deep", "throws", "times out"], paths.keys.sort
    assert_trace_matches_profile
  end

  def test_a_recording_ends_however_its_block_is_left
    assert_raises(IOError) { record { raise IOError } }
    assert_equal 1, catch(:out) { Clverbs.record("#{scratch}/thrown") { throw :out, 1 } }
    [folder, "#{scratch}/thrown"].each { refute_predicate Trace::Recording.new(_1), :partial? }
  end

  def test_recursion_counts_every_visit_but_its_time_once
    descend = ->(depth) { region("step") { depth.zero? ? sleep(0.01) : descend[depth - 1] } }
    record(trace: true) { descend[4] }
    outermost = timeline.visits.find { _1.name == "step" }

    assert_equal 5, row("step")[:visits]
    assert_in_delta outermost.time / 1e9, row("step")[:inclusive], 1e-9
  end

  def test_threads_have_timelines_of_their_own
    started = Thread::Queue.new
    record(trace: true) do
      threads = Array.new(3) { Thread.new { region("worker") { visit("step", 50) && started.push(1) && sleep } } }
      3.times { started.pop }
      threads.first.kill.join
      @sleepers = threads
    end
    @sleepers.each { _1.kill.join }

    assert_equal({ "worker" => 3, "worker > step" => 150 }, paths)
    assert_equal 3, timeline.visits.select { _1.name == "worker" }.uniq(&:location).size
    assert_trace_matches_profile
  end

  def test_fibers_that_interleave_do_not_nest_in_each_other
    fibers = %w[a b].map { |name| Fiber.new { region(name) { 2.times { region("pause") { Fiber.yield } } } } }
    record(trace: true) { region("main") { [0, 1, 0, 1, 0].each { fibers[_1].resume } } }

    assert_equal({ "main" => 1, "a" => 1, "a > pause" => 2, "b" => 1, "b > pause" => 2 }, paths)
    assert_equal ["fiber"], timeline.visits.select { _1.name == "pause" }.map { timeline.place(_1) }.uniq
    assert_trace_matches_profile
  end

  def test_a_region_of_an_earlier_recording_ends_nothing_in_a_later_one
    fiber = Fiber.new { region("old") { Fiber.yield } }
    Clverbs.record("#{scratch}/earlier") { fiber.resume }
    record { region("new") { fiber.resume || visit("inside") } }

    assert_equal({ "new" => 1, "new > inside" => 1 }, paths)
  end

  def test_a_second_recording_is_refused_and_the_first_goes_on
    record do
      assert_error(Trace::Error, "already", folder) { Clverbs.record("#{scratch}/other") { flunk } }
      visit "after"
    end

    assert_equal({ "after" => 1 }, paths)
    assert_error(Trace::Error, "earlier recording") { record { flunk } }
  end

  def test_mistakes_are_named_and_leave_no_folder
    assert_error(ArgumentError, "tracee", "trace") { Trace::Session.record(folder, { tracee: true }) { flunk } }
    assert_error(ArgumentError, "throttle", 0) { record(throttle: 0) { flunk } }
    assert_error(ArgumentError, "block") { record }
    assert_error(TypeError, "Integer") { region(1) { flunk } }
    assert_error(Trace::Error, "file/run", "Not a directory") { Clverbs.record("#{write("file", "")}/run") { flunk } }
    refute_path_exists folder
  end

  private

  def seconds
    start = now
    yield
    now - start
  end
end
