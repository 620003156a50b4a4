# frozen_string_literal: true

module Clverbs
  module Fabric
    # Finds, among nodes whose links are mostly slow, those that are fast among themselves. Their adapters are then
    # sound, and what is slow is something that they share, such as their switch's uplink.
    class SlowGroups
      # The block tells whether the link from one rank to another was measured, and is not slow.
      def initialize(ranks, &fine)
        @ranks = ranks
        @fine = fine
      end

      # The ranks of each group.
      def to_a
        left = @ranks
        groups = []
        until left.empty?
          near = neighbours(left.first, left)
          # A link that crosses the uplink may have had it to itself, and so be fast by chance.
          members = near.select { |rank| most?(neighbours(rank, near), near) }
          groups << members if (is_group = members.size > 1 && most?(members, near))
          left -= is_group ? members : near
        end
        groups
      end

      private

      def neighbours(rank, ranks) = ranks.select { _1 == rank || (@fine.call(rank, _1) && @fine.call(_1, rank)) }
      def most?(some, all) = 2 * some.size > all.size
    end
    private_constant :SlowGroups
  end
end
