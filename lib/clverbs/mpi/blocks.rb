# frozen_string_literal: true

module Clverbs
  module MPI
    # Rows that are dealt to the ranks in blocks. A block may have `halo` *ghost rows* toward each neighbour, which are
    # copies of that neighbour's nearest rows. A rank without rows has none, and is nobody's neighbour.
    class Blocks
      # The first ranks get one row more. No block is thinner than the halo, so the last ranks may get none.
      def self.even(rows, ranks, halo = 0)
        used = (rows / [halo, 1].max).clamp(1, ranks)
        each, spare = rows.divmod(used)
        new(([each + 1] * spare) + ([each] * (used - spare)) + ([0] * (ranks - used)), halo)
      end

      # From the number of rows that each rank holds, ghosts included.
      def self.held(counts, halo)
        ghosts = new(counts, halo)
        own = counts.each_with_index.map do |count, rank|
          next count - ghosts.ghosts(rank).sum if count > ghosts.ghosts(rank).sum || count.zero?

          raise MismatchError, "rank #{rank} has #{count} rows, which leaves none of its own beside a halo of #{halo}"
        end
        new(own, halo)
      end

      # The number of each rank's own rows.
      attr_reader :counts

      def initialize(counts, halo = 0)
        @counts = counts
        @halo = halo
        @starts = Pieces.adjacent(counts).map(&:first)
        @first, @last = counts.each_index.select { |rank| counts[rank].positive? }.values_at(0, -1)
      end

      def total = counts.sum

      # Its own rows, among all.
      def range(rank) = @starts[rank]...(@starts[rank] + counts[rank])

      # How many ghost rows it has before its own, and after them.
      def ghosts(rank) = [@first, @last].map { |edge| counts[rank].zero? || rank == edge ? 0 : @halo }

      # The span of each rank's rows with its ghosts, among the bytes of all rows.
      def spans(row_size)
        counts.each_index.map do |rank|
          before, after = ghosts(rank)
          [(@starts[rank] - before) * row_size, (before + counts[rank] + after) * row_size]
        end
      end

      # The rows that it holds, ghosts included.
      def held(rank) = counts[rank] + ghosts(rank).sum
    end
  end
end
