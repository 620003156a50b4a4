# frozen_string_literal: true

require "set"

module Clverbs
  module Fabric
    # A Rail's matrix as lines of text. With too many ranks for figures, a link is one character, and with too many
    # for that, a character is the worst of a square of links.
    class Grid
      MAX_FIGURES = 16
      MAX_MARKS = 64

      # From the best to the worst.
      MARKS = { own: " ", fine: ".", unmeasured: "?", slow: "*", failed: "X" }.freeze

      # Three digits, or all before the point.
      def self.figure(value)
        return value.round.to_s if value >= 99.95

        format(value < 0.1 ? "%.3f" : "%#.3g", value)
      end

      def initialize(rail)
        @rail = rail
        @failed = rail.failed_links.to_set { |link| (link[:from] * rail.size) + link[:to] }
      end

      def lines = @rail.size <= MAX_FIGURES ? figures : marks

      # One of the keys of MARKS.
      def kind(from, to)
        figure = @rail.matrix[from][to]
        return @rail.slow?(figure) ? :slow : :fine if figure
        return :own if from == to

        @failed.include?((from * @rail.size) + to) ? :failed : :unmeasured
      end

      # A link's figure, or what stands in for it.
      def text(from, to)
        @rail.matrix[from][to]&.then { Grid.figure(_1) } || { own: "-", **MARKS.except(:own) }[kind(from, to)]
      end

      private

      def ranks = 0...@rail.size
      def label(rank) = "#{rank.to_s.rjust(@rail.size.to_s.size)} #{@rail.ranks[rank][:host]}"

      def figures
        rows = ranks.map do |from|
          [label(from), ranks.map { |to| text(from, to).rjust(6) + (kind(from, to) == :slow ? "*" : " ") }.join]
        end
        align([["from \\ to", ranks.map { |to| "#{to.to_s.rjust(6)} " }.join], *rows]) << legend(MARKS.except(:fine))
      end

      def marks
        groups = ranks.each_slice(@rail.size.fdiv(MAX_MARKS).ceil).to_a
        rows = groups.map { |senders| [label(senders.first), groups.map { worst(senders, _1) }.join] }
        scale = groups.each_slice(8).map { |eight| eight.dig(0, 0).to_s.ljust(8) }.join
        side = groups.first.size
        [*align([["from \\ to", scale], *rows]), legend(MARKS),
         *("Each mark is the worst of #{side} by #{side} ranks." if side > 1)]
      end

      def worst(senders, receivers)
        kinds = senders.flat_map { |from| receivers.map { |to| kind(from, to) } }
        MARKS.fetch((MARKS.keys & kinds).last)
      end

      def align(rows) = Columns.lines(rows, gap: " ").map(&:rstrip)
      def legend(marks) = marks.except(:own).map { |kind, mark| "#{mark} #{kind}" }.join("   ")
    end
    private_constant :Grid
  end
end
