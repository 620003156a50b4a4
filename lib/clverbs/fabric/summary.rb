# frozen_string_literal: true

require_relative "grid"
require_relative "rail_summary"

module Clverbs
  module Fabric
    # A Report in words, for the terminal and the page alike.
    class Summary
      FATES = { absent: "never started", lost: "fell silent", unfinished: "did not finish" }.freeze

      # A RailSummary for each rail.
      attr_reader :rails

      def initialize(report)
        @report = report
        @rails = report.rails.map { RailSummary.new(_1) }
      end

      # All of it with the Grids, for a terminal. The block gives a line in a style.
      def lines
        figures = rails.flat_map do |summary|
          ["", *(yield(summary.title, :bold) if summary.title), *Grid.new(summary.rail).lines, "", *summary.spread]
        end
        [yield(title, :bold), *figures,
         *findings.flat_map { |heading, found| ["", yield(heading, :bold), *found.map { "  #{_1}" }] },
         "", yield(verdict, report.passed? ? :green : :red)]
      end

      def title
        test, size = report.settings.values_at(:test, :size)
        "#{test} of #{size} bytes between #{report.size} ranks#{" on #{rails.size} rails" unless rails.one?}, " \
          "in #{report.unit}"
      end

      # Lines under their headings.
      def findings
        missing = RailSummary.listed(report.ranks.reject { _1[:status] == :finished }) { fate(_1) }
        by_rail = rails.map do |summary|
          place = " on rail #{summary.rail.number} (#{summary.rail.name})" unless rails.one?
          summary.findings.transform_keys { "#{_1}#{place}" }
        end
        { "Missing ranks" => missing }.merge(*by_rail).reject { |_, lines| lines.empty? }
      end

      def verdict
        counts = { "slow" => report.rails.sum { _1.slow_links.size },
                   "failed" => report.rails.sum { _1.failed_links.size },
                   "not measured" => report.unmeasured }.filter_map { |what, n| "#{n} #{what}" if n.positive? }
        links = "#{report.size * (report.size - 1) * rails.size} links"
        "#{report.passed? ? "Passed" : "Failed"}: #{links}, #{counts.empty? ? "all measured" : counts.join(", ")}."
      end

      private

      attr_reader :report

      def fate(rank) = "#{RailSummary.name_of(rank)} #{FATES.fetch(rank[:status])}"
    end
    private_constant :Summary
  end
end
