# frozen_string_literal: true

require "set"
require_relative "grid"

module Clverbs
  module Fabric
    # A Rail in words.
    class RailSummary
      # Of each kind of finding. The JSON has them all.
      LISTED = 12

      def self.listed(items, &)
        [*items.first(LISTED).map(&), *("and #{items.size - LISTED} more" if items.size > LISTED)]
      end

      def self.name_of(rank) = ["rank #{rank[:rank]}", *rank[:host]&.then { "(#{_1})" }].join(" ")

      attr_reader :rail

      def initialize(rail)
        @rail = rail
      end

      # Nil for a run that recorded no ports.
      def title
        rates = port_rates.minmax.compact.uniq.map { format("%g", _1) }
        "Rail #{rail.number}: #{rail.name}#{", at #{rates.join(" to ")} Gb/s" if rates.any?}" if rail.name
      end

      # Lines on the figures, and on where slow begins.
      def spread
        return ["No link was measured."] unless rail.typical

        least, most = rail.figures.values_at(0, -1).map { amount(_1) }
        ["Typically #{amount(rail.typical)}, from #{least} to #{most}. Good links reach #{amount(rail.good)}.", rule]
      end

      # Lines under their headings. A link is left out if a node or a group that is named explains it.
      def findings
        { "Failing nodes" => listed(rail.failing_nodes) { failing_node(_1) },
          "Failed links" => listed(lone_failures) { failed_link(_1) },
          "Slow groups" => listed(rail.slow_groups) { slow_group(_1) },
          "Slow nodes" => listed(rail.slow_nodes) { slow_node(_1) },
          "Slow links" => listed(lone_slow_links) { slow_link(_1) } }
      end

      # The failed and the slow links that nothing explains.
      def lone_links = lone_failures + lone_slow_links

      private

      def listed(...) = RailSummary.listed(...)
      def port_rates = rail.ports.filter_map { _1&.fetch(:rate, nil) }
      def lone_failures = unexplained(rail.failed_links, rail.failing_nodes)
      def name(rank) = RailSummary.name_of(rail.ranks[rank])
      def amount(value) = "#{Grid.figure(value)} #{rail.metric.unit}"
      def median(figures) = figures.compact.sort.then { amount(_1[_1.size / 2]) }
      def path(link) = "#{name(link[:from])} -> #{name(link[:to])}"
      def slow_link(link) = "#{path(link)}: #{amount(link[rail.metric.key])}"
      def failed_link(link) = "#{path(link)}: #{link[:errors].map { said(_1) }.join("; ")}"
      def said(error) = "rank #{error[:rank]} says: #{error[:message].split.join(" ")}"

      def remedy = rail.metric.latency? ? "--max" : "--min, or a second for each link"

      def rule
        return "Software adapters are too noisy to judge without #{remedy}." unless rail.limit

        slow = "A link #{rail.metric.latency? ? "over" : "under"} #{amount(rail.limit)} is slow"
        return "#{slow} for ports of #{format("%g", rail.port_rate)} Gb/s." if rail.by_port_rate?

        rail.lenient? ? "#{slow}, but software adapters are noisy: only a slow node or group fails." : "#{slow}."
      end

      # A group does not explain a slow link between two of its own.
      def lone_slow_links
        groups = rail.slow_groups.flat_map { |group| group[:ranks].map { [_1, group] } }.to_h
        unexplained(rail.slow_links, rail.slow_nodes).select do |link|
          from, to = groups.values_at(link[:from], link[:to])
          from.equal?(to) || !(slow_at?(from, :sending) || slow_at?(to, :receiving))
        end
      end

      def slow_at?(group, direction) = group && group[:directions].include?(direction)

      def unexplained(links, nodes)
        senders, receivers = %i[sending receiving].map do |direction|
          nodes.select { _1[:directions].include?(direction) }.to_set { _1[:rank] }
        end
        links.reject { |link| senders.include?(link[:from]) || receivers.include?(link[:to]) }
      end

      def between(senders, receivers) = senders.flat_map { rail.matrix[_1].values_at(*receivers) }

      def speeds(ranks, directions)
        others = [*0...rail.size] - ranks
        directions.map do |direction|
          "#{direction} at #{median(direction == :sending ? between(ranks, others) : between(others, ranks))}"
        end.join(", ")
      end

      # A port that came up at a lower rate than the others' is the likely cause.
      def slow_node(node)
        device, rate = rail.ports[node[:rank]]&.values_at(:device, :rate)
        cause = "; #{device} is at #{format("%g", rate)} Gb/s" if rate && rate < port_rates.max
        "#{name(node[:rank])}: #{speeds([node[:rank]], node[:directions])}#{cause}"
      end

      def slow_group(group)
        ranks = group[:ranks]
        runs = ranks.slice_when { |a, b| b > a + 1 }.map { _1.minmax.uniq.join("-") }
        "ranks #{listed(runs, &:itself).join(", ")} (#{listed(group[:hosts], &:itself).join(", ")}): " \
          "#{median(between(ranks, ranks))} among themselves, but with the others #{speeds(ranks, group[:directions])}"
      end

      # The node's own account is the likeliest to have the cause.
      def failing_node(node)
        rank = node[:rank]
        errors = rail.failed_links.select { _1[:from] == rank || _1[:to] == rank }.flat_map { _1[:errors] }
        "#{name(rank)}: #{said(errors.find { _1[:rank] == rank } || errors.first)}"
      end
    end
    private_constant :RailSummary
  end
end
