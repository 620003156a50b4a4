# frozen_string_literal: true

require_relative "fabric_case"

# Whole runs, with a thread for each rank and a stand-in for the traffic. They do not run in parallel: a busy thread
# of another test would hold up each of a rank's file operations by a time slice, and the ranks would miss each other.
class FabricRendezvousTest < FabricCase
  PATIENCE = 1
  FOREVER = 100

  # Its figure tells which client met which server, and whether that was listening. It loads no verbs.
  class FakeGauge < Fabric::Gauge
    def initialize(rank, doors, base: 100, ports: [], &before) # rubocop:disable Lint/MissingSuper
      @settings = {}
      @rank = rank
      @doors = doors
      @base = base
      @ports = ports
      @before = before
    end

    def contact = { host: "node#{@rank}", ports: @ports }

    def serve(route:, **)
      @before&.call
      door = Queue.new
      port = rand(2**62)
      @doors[port] = [@rank, door, route.local]
      yield port
      door.pop
    end

    def measure(_card, port, route:, **)
      @before&.call
      server, door, served = @doors.delete(port)
      door.close
      raise RDMA::Error, "the ends are on different rails" unless [route.local, route.remote].all?(served)

      @base + (1000 * route.rail) + @rank + (server / 10.0)
    end
  end

  Death = Class.new(StandardError)

  def setup
    @doors = {}
    @threads = []
    folder
  end

  def teardown = @threads.each(&:kill).each(&:join)

  def test_each_direction_of_each_pair_is_measured_and_one_rank_reports
    report = report_of(Array.new(5) { start(_1, 5) })

    assert_equal expected(5), report.matrix
    assert_predicate report, :passed?
    assert_equal expected(5), JSON.parse(File.read("#{report.folder}/report.json"))["matrix"]
    assert_includes File.read("#{report.folder}/report.html"), "node4"
  end

  def test_each_rail_is_measured_between_its_own_ports
    report = report_of(Array.new(3) { start(_1, 3, ports: [port("a"), port("b")]) })

    assert_equal [expected(3), expected(3, base: 1100)], report.rails.map(&:matrix)
    assert_predicate report, :passed?
  end

  def test_an_earlier_run_with_no_job_name_lends_neither_figures_nor_ranks
    earlier = report_of(Array.new(3) { start(_1, 3, base: 500) })
    killed = start(0, 3)
    heartbeat = "#{folder}/lobby/3/0.json"
    assert_eventually("its arrival") { File.exist?(heartbeat) }
    left_behind = File.read(heartbeat)
    killed.kill.join
    File.write(heartbeat, left_behind)
    report = report_of([1, 2].map { start(_1, 3, wait: PATIENCE) })

    assert_equal %i[absent finished finished], statuses(report)
    assert_equal expected(3, without: 0), report.matrix
    assert_equal report.id, Fabric.report(folder).id
    assert_equal expected(3, base: 500), Fabric.report(earlier.folder).matrix
  end

  def test_two_named_jobs_share_a_folder
    jobs = { "7.0" => 100, "../7.1" => 500 }.to_h { |job, base| [base, Array.new(2) { start(_1, 2, job:, base:) }] }

    jobs.each { |base, ranks| assert_equal expected(2, base:), report_of(ranks).matrix }
  end

  def test_the_death_of_rank_0_is_waited_for_once
    # Rank 5 meets it first. Were any other to wait it out for itself, that would take FOREVER.
    ranks = [start(0, 6) { raise Death }, *(1..4).map { start(_1, 6) }, start(5, 6, timeout: 2)]
    report = report_of(ranks)

    assert_equal [:lost, *[:finished] * 5], statuses(report)
    assert_equal expected(6, without: 0), report.matrix
    refute_predicate report, :passed?
  end

  def test_a_node_whose_device_fails_costs_no_timeout_and_is_named
    ranks = [start(0, 3), start(1, 3), start(2, 3) { raise RDMA::Error, "port 1 is down" }]
    report = report_of(ranks)

    assert_equal expected(3, without: 2), report.matrix
    assert_equal({ "Failing nodes" => ["rank 2 (node2): rank 2 says: port 1 is down"] },
                 findings(report))
  end

  def test_a_late_rank_is_turned_away_and_disturbs_nothing
    gate = Queue.new
    ranks = [1, 2].map { start(_1, 3, wait: PATIENCE, timeout: 2) { gate.pop } }
    assert_eventually("the start") { gate.num_waiting.positive? }

    assert_kind_of Fabric::LateError, outcome(start(0, 3))
    gate.close

    assert_equal expected(3, without: 0), report_of(ranks).matrix
  end

  def test_results_so_far_outlive_the_whole_job
    steps = 0
    ranks = [start(0, 2) { sleep if (steps += 1) == 2 }, start(1, 2)]
    assert_eventually("the second step") { steps == 2 }
    ranks.each(&:kill).each(&:join)
    report = Fabric.report(folder)

    assert_equal [[nil, 100.1], [nil, nil]], report.matrix
    assert_equal %i[unfinished unfinished], statuses(report)
  end

  def test_a_rank_that_meets_nobody_asks_whether_the_folder_is_shared
    assert_mentions outcome(start(1, 2, wait: 0.1)).message, "rank 1 of 2", "share", folder
  end

  def test_a_wrong_threshold_is_refused_before_anything_is_measured
    assert_raises(ArgumentError) do
      Fabric.run(folder, rank: Clverbs::Rank.new(0, 2), gauge: FakeGauge.new(0, @doors), min: "fast", wait: 0.1)
    end
    assert_empty Dir.children(folder)
  end

  def test_a_run_outside_a_launcher_is_told_to_use_one
    assert_error(ArgumentError, "rank", "mpiexec") { Fabric.run(folder, rank: Clverbs::Rank.from({})) }
  end

  def test_a_gauges_setting_of_nil_is_unset
    assert_equal [{ test: :write_bw, size: 65_536, duration: 1 }, { test: :write_bw, size: 65_536, iters: 9 }],
                 [nil, 9].map { Fabric::Gauge.new(iters: _1, duration: nil).to_h }
  end

  def test_a_file_that_nfs_calls_stale_is_read_again
    shared = part(:Folder).new(folder)
    shared.write("0.json", { beat: 1 })
    faults = [Errno::ESTALE]
    shared.define_singleton_method(:file) { |name| faults.empty? ? super(name) : raise(faults.pop) }

    assert_equal({ beat: 1 }, shared.read("0.json"))
  end

  private

  def start(rank, size, job: nil, base: 100, wait: FOREVER, timeout: FOREVER, ports: [], &before)
    gauge = FakeGauge.new(rank, @doors, base:, ports:, &before)
    @threads << Thread.new do
      Fabric.run(folder, rank: Clverbs::Rank.new(rank, size, job), gauge:, wait:, timeout:)
    rescue Death, Fabric::Error => e
      e
    end
    @threads.last
  end

  def outcome(thread) = thread.join(30) ? thread.value : flunk("a rank is still waiting")

  def report_of(threads)
    reports = threads.map { outcome(_1) }.grep(Fabric::Report)

    assert_equal 1, reports.size
    reports.first
  end

  def expected(size, base: 100, without: nil)
    Array.new(size) do |from|
      Array.new(size) { |to| base + from + (to / 10.0) unless from == to || [from, to].include?(without) }
    end
  end
end
