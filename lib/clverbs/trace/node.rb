# frozen_string_literal: true

module Clverbs
  module Trace
    # The visits to one call path on one location. Times are nanoseconds.
    class Node
      attr_reader :process, :location, :parent, :region, :children, :visits, :bytes

      # These include the children's.
      attr_reader :time, :counters

      def initialize(fields, process:, location:, parent:, region:) # :nodoc:
        @process = process
        @location = location
        @parent = parent
        @region = region
        @visits, @time, @bytes = fields.values_at(:visits, :time, :bytes)
        @counters = process[:counters].zip(fields.fetch(:counters, [])).to_h
        @children = []
        parent&.children&.push(self)
      end

      def own_time = time - children.sum(&:time)
      def callers = Enumerator.produce(parent, &:parent).take_while(&:itself)

      # A visit inside another to the same region is part of that one's time already.
      def outermost? = callers.none? { |other| other.region.equal?(region) }
      def on_device? = location[:place].is_a?(Hash)
      def inspect = "#<#{self.class} #{region[:name]} on #{location[:name]}, #{visits} visits>"
    end
  end
end
