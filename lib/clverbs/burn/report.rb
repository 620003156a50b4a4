# frozen_string_literal: true

require_relative "../identity"

module Clverbs
  class Burn
    # What a burn has found.
    class Report
      # How long the devices have been under load. It is 0 while they are being prepared.
      attr_reader :seconds
      attr_reader :results # :nodoc:

      def initialize(results, seconds:, complete:) # :nodoc:
        @results = results
        @seconds = seconds
        @is_complete = complete
      end

      # Whether it ran to its end, and nothing failed.
      def passed? = failures.empty?

      # Whether it has not run to its end.
      def interrupted? = !@is_complete

      # How many wrong values all the devices gave.
      def wrong_count = results.sum(&:wrong_count)

      # A sentence for each reason why this is no pass.
      def failures
        [*("there is no OpenCL device to load" if results.empty?), *results.flat_map(&:failures),
         *("the burn was cut short after #{seconds.round(1)} s, so it is not a pass" if interrupted?)]
      end

      # What `clverbs burn --json` prints.
      def to_h
        units = Peak::FIGURES.slice(:single_flops, :memory_bandwidth).transform_values(&:unit)
        Identity.of_report("burn").merge(passed: passed?, interrupted: interrupted?, seconds:, units:,
                                         devices: results.map(&:to_h), failures:)
      end

      def inspect = "#<#{self.class} #{passed? ? "passed" : "not passed"} after #{seconds.round(1)} s>"
    end
  end
end
