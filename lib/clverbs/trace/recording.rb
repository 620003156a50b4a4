# frozen_string_literal: true

require "json"

module Clverbs
  module Trace
    # A recording's folder, with its processes merged.
    class Recording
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
