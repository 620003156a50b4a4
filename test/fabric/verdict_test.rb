# frozen_string_literal: true

require_relative "fabric_case"

class FabricVerdictTest < FabricCase
  def test_one_node_at_a_twentieth_fails
    [false, true].each do |software|
      report = recorded(4, ports: one_port(software:), duration: 1) { |*link, _| link.include?(2) ? 4.5 : 90 }

      assert_equal [false, [2]], [report.passed?, slow_ranks(report)]
    end
  end

  def test_half_of_the_nodes_at_half_speed_fail
    recorded(64) { |*link| link.any?(&:odd?) ? 50 : 100 }

    [nil, "80%"].map { Fabric.report(folder, min: _1) }.each do |report|
      assert_equal [false, [*(1..63).step(2)], []], [report.passed?, slow_ranks(report), report.slow_groups]
    end
  end

  def test_a_fabric_that_is_slow_all_over_fails_by_its_ports_rate
    report = recorded(4, ports: one_port) { 50 }

    assert_includes report.to_text, "A link under 60.0 Gb/s is slow for ports of 100 Gb/s."
    assert_equal [false, false, true, true], [nil, "80%", "60%", 45].map { Fabric.report(folder, min: _1).passed? }
  end

  def test_of_two_nodes_one_whose_port_came_up_slow_fails
    refute_predicate recorded(2, ports: ->(rank) { [port("mlx5_0", rate: [200.0, 10.0][rank])] }) { 9.5 }, :passed?
  end

  def test_a_run_that_cannot_fill_its_ports_is_not_held_to_their_rate
    [{ bytes: 4096 }, { iters: 100 }, { verify: true }, { test: "write_lat" }, { hosts: %w[a a b b] },
     { ports: one_port(software: true), duration: 1 }].each do |run|
      assert_predicate recorded(4, ports: one_port, **run) { 5 }, :passed?, run
    end
  end

  def test_links_within_a_host_do_not_set_the_mark
    report = recorded(4, hosts: %w[a a b b]) { |from, to| from / 2 == to / 2 ? 200 : 95 }

    assert_equal [true, 95], [report.passed?, report.good]
  end

  def test_one_freak_figure_does_not_set_the_mark
    assert_predicate recorded(4) { |*link| link == [0, 1] ? 300 : 95 }, :passed?
  end

  def test_a_stall_of_a_software_adapter_is_named_but_fails_only_a_threshold
    ports = one_port(software: true)
    report = recorded(4, ports:, duration: 1) { |from, to| [from, to] == [0, 1] ? 0.01 : 1 + from }

    assert_equal [true, [[0, 1]]], [report.passed?, ends(report.slow_links)]
    refute_predicate Fabric.report(folder, min: "10%"), :passed?
  end

  def test_brief_measurements_of_software_adapters_are_not_judged
    # A healthy run on Soft-RoCE, on a busy host.
    figures = [[nil, 0.319, 0.015, 0.01], [0.485, nil, 0.298, 0.015], [0.482, 0.01, nil, 0.02], [0.071, 0.028, 0.486]]
    brief, long = [20, 20_000].map do |iters|
      recorded(4, ports: one_port(software: true), bytes: 4096, iters:) { |from, to| figures[from][to] }
    end

    assert_equal [true, false], [brief.passed?, long.passed?]
    assert_includes brief.to_text, "too noisy to judge without --min"
  end

  def test_a_group_behind_one_uplink_is_told_from_slow_nodes
    report = recorded(32) do |*link|
      link.intersect?([2, 30]) || link.one?(8..15) || link == [9, 10] ? 25 : 100
    end
    hosts = (8..15).map { "node#{_1}" }

    assert_equal [{ ranks: [*8..15], hosts:, directions: %i[sending receiving] }], report.slow_groups
    assert_equal [2, 30], slow_ranks(report)
    assert_equal [["ranks 8-15 (#{hosts.join(", ")}): 100 Gb/s among themselves, but with the others sending at " \
                   "25.0 Gb/s, receiving at 25.0 Gb/s"], ["rank 9 (node9) -> rank 10 (node10): 25.0 Gb/s"]],
                 findings(report).values_at("Slow groups", "Slow links")
  end

  def test_planted_faults_are_found_through_noise_and_no_others
    random = Random.new(19)
    20.times do
      size = random.rand(24..36)
      ranks = [*0...size].shuffle(random:)
      nodes = ranks.shift(random.rand(3)).sort
      groups = Array.new(random.rand(3)) { ranks.shift(random.rand(3..6)).sort }
      report = recorded(size, ports: one_port) do |*link, _|
        crosses = groups.any? { (_1 & link).one? } && random.rand > 0.02
        random.rand(88.0..97.0) * (link.intersect?(nodes) || crosses ? 0.5 : 1)
      end

      assert_equal [nodes, groups.sort, (nodes + groups).empty?],
                   [slow_ranks(report), report.slow_groups.map { _1[:ranks] }.sort, report.passed?]
    end
  end

  def test_any_mixture_of_figures_failures_and_gaps_is_reported
    random = Random.new(7)
    40.times do
      outcomes = [nil, "down", 0, 10, 100, 100].sample(random.rand(1..4), random:)
      test = %w[write_bw read_lat].sample(random:)
      report = recorded(random.rand(2..7), test:, ports: one_port) { outcomes.sample(random:) }

      [report.to_text, report.to_html].each { assert_includes _1, report.to_h[:passed] ? "Passed:" : "Failed:" }
    end
  end

  def test_latency_may_grow_with_the_hops_but_not_threefold
    assert_predicate recorded(8, test: "write_lat") { |from, to| from / 4 == to / 4 ? 1 : 2.2 }, :passed?
    assert_equal([1, 0, 1, 0], %w[2 2.2 200% 250%].map { fabric("--report", folder, "--max", _1).first })
    assert_equal 2, fabric("--report", folder, "--min", "80%").first
    report = recorded(4, test: "write_lat") { |*link| link.include?(3) ? 9 + link.first : 1 }

    assert_equal [false, "us", [3]], [report.passed?, report.unit, slow_ranks(report)]
    assert_equal({ from: 3, to: 0, typical_usec: 12 }, report.slow_links.first)
  end

  def test_the_latency_of_software_adapters_is_judged_only_on_request
    report = recorded(4, test: "send_lat", ports: one_port(software: true)) { |from| from.zero? ? 4000 : 50 }

    assert_predicate report, :passed?
    [report.to_text, report.to_html].each { assert_includes _1, "too noisy to judge without --max" }
    refute_predicate Fabric.report(folder, max: 100), :passed?
  end

  def test_each_rail_is_judged_by_itself_and_a_degraded_port_is_named
    ports = ->(rank) { [port("eth", rate: 25.0), port("ib", rate: rank == 1 ? 100.0 : 200.0)] }
    report = recorded(4, ports:) { |*link, rail| 0.9 * link.map { ports.call(_1)[rail][:rate] }.min }

    assert_equal [[true, false], false], [report.rails.map(&:passed?), report.passed?]
    assert_equal [{ rail: 1, rank: 1, host: "node1", directions: %i[sending receiving] }], report.slow_nodes
    assert_equal({ "Slow nodes on rail 1 (ib:1)" =>
                     ["rank 1 (node1): sending at 90.0 Gb/s, receiving at 90.0 Gb/s; ib is at 100 Gb/s"] },
                 findings(report))
    assert_equal([200, 100, 200, 200], report.to_h.dig(:rails, 1, :ports).map { _1[:rate] })
  end

  private

  def one_port(**traits) = ->(_rank) { [port("mlx5_0", **traits)] }
  def slow_ranks(report) = report.slow_nodes.map { _1[:rank] }
end
