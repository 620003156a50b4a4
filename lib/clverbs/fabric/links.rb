# frozen_string_literal: true

module Clverbs
  module Fabric
    # What the ranks' logs say of each link. A thousand ranks have a million links, so they are cells and not objects.
    class Links
      # Gb/s, with a row for each sender and a column for each receiver. Nil where there is no figure.
      attr_reader :matrix

      # For each [from, to] that failed, what each end said, by its rank.
      attr_reader :errors

      # The ranks that came to the end of their rounds.
      attr_reader :finished

      def initialize(run)
        @ranks = 0...run.size
        @matrix = @ranks.map { Array.new(run.size) }
        @errors = {}
        @finished = []
        run.present.each { |rank| run.entries(rank).each { |entry| add(rank, entry) } }
        # One end may have found the data wrong after the other had timed it.
        errors.each_key { |from, to| matrix[from][to] = nil }
      end

      # All figures, from the least.
      def figures = @figures ||= matrix.flatten.compact.sort

      # The upper quartile. The median would not do: one slow node of four slows half of the links.
      def typical = figures[figures.size * 3 / 4]

      # The [from, to] of each link under a limit, the slowest first.
      def below(limit)
        slow = @ranks.flat_map { |from| @ranks.filter_map { |to| [from, to] if matrix[from][to]&.<(limit) } }
        slow.sort_by { |from, to| [matrix[from][to], from, to] }
      end

      def unmeasured = (@ranks.size * (@ranks.size - 1)) - figures.size - errors.size

      private

      def add(rank, entry)
        return finished << rank if entry[:finished]

        from, to = ends = entry.values_at(:from, :to)
        return unless ends.all?(Integer) && ends.all?(@ranks) && from != to

        case entry
        in { error: String => message } then (errors[ends] ||= {})[rank] = message
        in { gbit_per_second: Numeric => figure } then matrix[from][to] = figure.to_f
        else nil
        end
      end
    end
    private_constant :Links
  end
end
