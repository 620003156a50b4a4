# frozen_string_literal: true

module Clverbs
  module Fabric
    # What the ranks' logs say of each link of one rail. A thousand ranks have a million links, so they are cells and
    # not objects.
    class Links
      # A row for each sender and a column for each receiver. Nil where there is no figure.
      attr_reader :matrix

      # For each [from, to] that failed, what each end said, by its rank.
      attr_reader :errors

      def initialize(size, metric)
        @ranks = 0...size
        @metric = metric
        @matrix = @ranks.map { Array.new(size) }
        @errors = {}
      end

      # Takes in an entry of a rank's log.
      def add(rank, entry)
        from, to = ends = entry.values_at(:from, :to)
        return unless link?(ends)

        message, figure = entry.values_at(:error, @metric.key)
        (errors[ends] ||= {})[rank] = message if message.is_a?(String)
        matrix[from][to] = figure.to_f if figure.is_a?(Numeric)
        # One end may have found the data wrong after the other had timed it.
        matrix[from][to] = nil if errors.any? && errors.key?(ends)
      end

      # All figures, from the least.
      def figures = @figures ||= matrix.flatten.compact.sort

      # The better quartile.
      def typical = @metric.from_best(figures, [figures.size - 1, 0].max / 4)

      # The [from, to] of each link that is slower than a limit, the slowest first.
      def slower_than(limit)
        slow = @ranks.flat_map { |from| @ranks.filter_map { |to| [from, to] if slower?(matrix[from][to], limit) } }
        slow.group_by { |from, to| @metric.speed(matrix[from][to]) }.sort_by(&:first).flat_map(&:last)
      end

      def unmeasured = (@ranks.size * (@ranks.size - 1)) - figures.size - errors.size

      private

      def link?(ends) = ends.all?(Integer) && ends.all?(@ranks) && ends.first != ends.last
      def slower?(figure, limit) = figure && @metric.slower?(figure, limit)
    end
    private_constant :Links
  end
end
