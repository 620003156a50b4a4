# frozen_string_literal: true

require "json"

module Clverbs
  module Trace
    # A recording's folder, with its processes merged.
    class Recording
      # The visits to one call path on one location. Times are nanoseconds; `time` includes the children's.
      Node = Struct.new(:process, :location, :parent, :region, :visits, :time, :own_time, :bytes, :counters,
                        keyword_init: true) do
        def callers = parent ? [parent, *parent.callers] : []

        # A visit inside another to the same region is part of that one's time already.
        def outermost? = callers.none? { |other| other.region.equal?(region) }
        def on_device? = location[:place].is_a?(Hash)
      end

      # As docs/recording-format.md describes them. A process also has a `name`.
      attr_reader :regions, :processes

      # Nanoseconds from the first process's start to the last one's end.
      attr_reader :duration

      # Why it is partial.
      attr_reader :gaps

      def initialize(folder)
        merged = JSON.parse(Native.read(File.path(folder)), symbolize_names: true)
        @regions, @processes, @duration, @gaps = merged.values_at(:regions, :processes, :duration, :gaps)
      end

      def partial? = gaps.any?
      def notes = processes.flat_map { |process| process[:notes] }.uniq

      # Those that every process has. For any other, a sum would be too low.
      def counters = processes.map { |process| process[:counters] }.reduce(:&)

      # A parent comes before its children.
      def nodes
        @nodes ||= processes.flat_map { |process| process[:locations].flat_map { |location| nodes_of(process, location) } }
      end

      def inspect = "#<#{self.class} #{processes.size} processes, #{(duration / 1e9).round(3)} s#{", partial" if partial?}>"

      private

      def nodes_of(process, location)
        location[:nodes].each_with_object([]) do |fields, nodes|
          parent = fields[:parent] && nodes[fields[:parent]]
          parent.own_time -= fields[:time] if parent
          nodes << Node.new(process:, location:, parent:, region: regions[fields[:region]], own_time: fields[:time],
                            counters: process[:counters].zip(fields.fetch(:counters, [])).to_h,
                            **fields.slice(:visits, :time, :bytes))
        end
      end
    end
  end
end
