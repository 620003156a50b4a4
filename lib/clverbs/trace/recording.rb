# frozen_string_literal: true

require "json"

module Clverbs
  module Trace
    # A recording's folder, with its processes merged.
    class Recording
      # The regions, each a Hash with its `name` and `role`. docs/recording-format.md describes them.
      attr_reader :regions

      # The processes, each a Hash with a `name` and what docs/recording-format.md gives for a profile.
      attr_reader :processes

      # Nanoseconds from the first process's start to the last one's end.
      attr_reader :duration

      # A sentence for each reason why it is partial.
      attr_reader :gaps

      # Reads the folder, or raises an Error if it holds no recording or a damaged one.
      def initialize(folder)
        merged = JSON.parse(Native.read(File.path(folder)), symbolize_names: true)
        @regions, @processes, @duration, @gaps = merged.values_at(:regions, :processes, :duration, :gaps)
      end

      # Whether some of the run is missing, as after a crash.
      def partial? = gaps.any?

      # What the recorder had to say, such as that the machine lacks a counter.
      def notes = processes.flat_map { |process| process[:notes] }.uniq

      # The names of the counters that every process has. For any other, a sum would be too low.
      def counters = processes.map { |process| process[:counters] }.reduce(:&)

      # The unit of each of those counters by its name: "count", "ns", or what PAPI calls it.
      def counter_units = processes.first.then { _1[:counters].zip(_1[:counter_units]) }.to_h.slice(*counters)

      # A Node for each call path on each location. A parent comes before its children.
      def nodes
        @nodes ||= processes.flat_map do |process|
          process[:locations].flat_map do |location|
            nodes_of(process, location)
          end
        end
      end

      def inspect
        "#<#{self.class} #{processes.size} processes, #{(duration / 1e9).round(3)} s#{", partial" if partial?}>"
      end

      private

      def nodes_of(process, location)
        location[:nodes].each_with_object([]) do |fields, nodes|
          parent = fields[:parent] && nodes[fields[:parent]]
          nodes << Node.new(fields, process:, location:, parent:, region: regions[fields[:region]])
        end
      end
    end
  end
end
