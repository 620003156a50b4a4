# frozen_string_literal: true

module RDMA
  module Perftest
    # The result of a latency test for one size, in microseconds. For sends and writes that is half a round trip, and
    # for reads and atomics a whole one.
    class Latency
      attr_reader :bytes, :iterations

      # Each time that occurred, to about 0.1%, with how often. The shortest is first.
      attr_reader :histogram

      # Round trips a second.
      attr_reader :per_second

      def initialize(bytes:, iterations:, histogram:, per_second:)
        @bytes = bytes
        @iterations = iterations
        @histogram = histogram.freeze
        @per_second = per_second
        @samples = histogram.sum { |_, count| count }
      end

      def min = histogram.first.first
      def max = histogram.last.first

      # The median.
      def typical = percentile(50)

      def average = mean { |time| time }
      def stdev = average.then { |middle| Math.sqrt(mean { |time| (time - middle)**2 }) }

      # The shortest time that `percent` of the samples did not exceed.
      def percentile(percent)
        raise ArgumentError, "a percentile is from 0 to 100, not #{percent.inspect}" unless (0..100).cover?(percent)

        rank = (percent.rationalize * @samples / 100).ceil
        histogram.find { |_, count| (rank -= count) <= 0 }.first
      end

      def to_h
        { bytes:, iterations:, min_usec: min, max_usec: max, typical_usec: typical, average_usec: average,
          stdev_usec: stdev, p99_usec: percentile(99), p999_usec: percentile(99.9), per_second: }
      end

      def inspect = "#<#{self.class} #{iterations} x #{bytes} bytes, typically #{typical.round(2)} us>"

      private

      def mean = histogram.sum { |time, count| yield(time) * count } / @samples
    end
  end
end
