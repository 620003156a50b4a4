# frozen_string_literal: true

module Clverbs
  module Fabric
    # A round-robin tournament: each pair meets once, and no rank is in two pairs of a round. Each rank works out its
    # own partners.
    class Schedule
      attr_reader :rounds

      def initialize(size)
        @size = size
        @rounds = size.odd? ? size : size - 1
      end

      # Partners add up to the round, modulo an odd number. That leaves one rank over, which meets the last rank if
      # their number is even, and else rests (nil).
      def partner(rank, round)
        return (round * (rounds + 1) / 2) % rounds if rank == rounds

        other = (round - rank) % rounds
        return other unless other == rank

        rounds if rounds < @size
      end
    end
    private_constant :Schedule
  end
end
