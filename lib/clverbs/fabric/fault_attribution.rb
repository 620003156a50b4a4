# frozen_string_literal: true

require "set"

module Clverbs
  module Fabric
    # Tells a bad node from bad links: a node is to blame if most of what it sends, or most of what it receives, is bad.
    # The worst are set aside first, with their links, so that their partners are not blamed as well.
    class FaultAttribution
      # `bad` has the [from, to] of the bad links, and `matrix` a figure for at least all the others that were tried.
      def initialize(bad, matrix)
        @bad = bad.group_by(&:first).transform_values { |links| links.to_set(&:last) }
        @matrix = matrix
        @ranks = bad.flatten.uniq
        @tried, @faults = Array.new(2) { { sending: Hash.new(0), receiving: Hash.new(0) } }
        @ranks.each { |rank| matrix.each_index { |other| count(rank, other, 1) } }
      end

      # For each rank to blame, which of :sending and :receiving are bad.
      def nodes
        @nodes ||= {}.tap do |blamed|
          until (worst = worst_of(@ranks - blamed.keys)).empty?
            worst.each { |rank| blamed[rank] = directions(rank) }
            (@ranks - blamed.keys).product(worst) { |rank, other| count(rank, other, -1) }
          end
        end.sort.to_h
      end

      private

      def count(rank, other, change)
        tally(:sending, rank, rank, other, change)
        tally(:receiving, rank, other, rank, change)
      end

      def tally(direction, rank, from, to, change)
        bad = @bad[from]&.include?(to)
        @tried[direction][rank] += change if bad || @matrix[from][to]
        @faults[direction][rank] += change if bad
      end

      def worst_of(ranks)
        suspects = ranks.select { |rank| directions(rank).any? }
        suspects.group_by { |rank| @faults.keys.sum { |direction| share(direction, rank) } }.max_by(&:first)&.last || []
      end

      # One bad link says nothing of which end is at fault.
      def directions(rank) = @faults.keys.select { |way| @faults[way][rank] > 1 && share(way, rank) > 0.5 }
      def share(direction, rank) = Rational(@faults[direction][rank], [@tried[direction][rank], 1].max)
    end
    private_constant :FaultAttribution
  end
end
