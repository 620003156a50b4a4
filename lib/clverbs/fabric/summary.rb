# frozen_string_literal: true

require "set"
require_relative "grid"

module Clverbs
  module Fabric
    # A Report in words, for the terminal and the page alike.
    class Summary
      # Of each kind of finding. The JSON has them all.
      LISTED = 12

      FATES = { absent: "never started", lost: "fell silent", unfinished: "did not finish" }.freeze

      def initialize(report)
        @report = report
      end

      # All of it with the Grid, for a terminal. The block gives a line in a style.
      def lines
        [yield(title, :bold), "", *Grid.new(report).lines, "", spread,
         *findings.flat_map { |heading, found| ["", yield(heading, :bold), *found.map { "  #{_1}" }] },
         "", yield(verdict, report.passed? ? :green : :red)]
      end

      def title
        test, size = report.settings.values_at(:test, :size)
        "#{test} of #{size} bytes between #{report.size} ranks, in Gb/s"
      end

      def spread
        return "No link was measured." unless report.typical

        least, most = report.figures.values_at(0, -1).map { rate(_1) }
        "Typically #{rate(report.typical)}, from #{least} to #{most}. A link under #{rate(report.limit)} is slow."
      end

      # Lines under their headings. A link is left out if a node that is named explains it.
      def findings
        { "Missing ranks" => listed(report.ranks.reject { _1[:status] == :finished }) { fate(_1) },
          "Failing nodes" => listed(report.failing_nodes) { failing_node(_1) },
          "Failed links" => listed(lone_failures) { failed_link(_1) },
          "Slow nodes" => listed(report.slow_nodes) { slow_node(_1) },
          "Slow links" => listed(lone_slow_links) { slow_link(_1) } }
          .reject { |_, lines| lines.empty? }
      end

      def verdict
        counts = { "slow" => report.slow_links.size, "failed" => report.failed_links.size,
                   "not measured" => report.unmeasured }.filter_map { |what, n| "#{n} #{what}" if n.positive? }
        links = "#{report.size * (report.size - 1)} links"
        "#{report.passed? ? "Passed" : "Failed"}: #{links}, #{counts.empty? ? "all measured" : counts.join(", ")}."
      end

      # The failed and the slow links that no node explains.
      def lone_links = lone_failures + lone_slow_links

      private

      attr_reader :report

      def lone_failures = unexplained(report.failed_links, report.failing_nodes)
      def lone_slow_links = unexplained(report.slow_links, report.slow_nodes)
      def name(rank) = ["rank #{rank}", *report.ranks[rank][:host]&.then { "(#{_1})" }].join(" ")
      def rate(value) = "#{Grid.figure(value)} Gb/s"
      def path(link) = "#{name(link[:from])} -> #{name(link[:to])}"
      def fate(rank) = "#{name(rank[:rank])} #{FATES.fetch(rank[:status])}"
      def slow_link(link) = "#{path(link)}: #{rate(link[:gbit_per_second])}"
      def failed_link(link) = "#{path(link)}: #{link[:errors].map { said(_1) }.join("; ")}"
      def said(error) = "rank #{error[:rank]} says: #{error[:message].split.join(" ")}"

      def listed(items, &)
        [*items.first(LISTED).map(&), *("and #{items.size - LISTED} more" if items.size > LISTED)]
      end

      def unexplained(links, nodes)
        senders, receivers = %i[sending receiving].map do |direction|
          nodes.select { _1[:directions].include?(direction) }.to_set { _1[:rank] }
        end
        links.reject { |link| senders.include?(link[:from]) || receivers.include?(link[:to]) }
      end

      def slow_node(node)
        rank = node[:rank]
        rates = node[:directions].map do |direction|
          figures = (direction == :sending ? report.matrix[rank] : report.matrix.map { _1[rank] }).compact.sort
          "#{direction} at #{rate(figures[figures.size / 2])}"
        end
        "#{name(rank)}: #{rates.join(", ")}"
      end

      # The node's own account is the likeliest to have the cause.
      def failing_node(node)
        rank = node[:rank]
        errors = report.failed_links.select { _1[:from] == rank || _1[:to] == rank }.flat_map { _1[:errors] }
        "#{name(rank)}: #{said(errors.find { _1[:rank] == rank } || errors.first)}"
      end
    end
    private_constant :Summary
  end
end
