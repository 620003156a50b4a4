# frozen_string_literal: true

module RDMA
  module Perftest
    # The result of a latency test for one size, in microseconds. For sends and writes that is half a round trip, and
    # for reads and atomics a whole one.
    class Latency
      # The size of a message.
      attr_reader :bytes

      # How many messages were counted.
      attr_reader :iterations

      # Each time that occurred, to about 0.1%, with how often. The shortest is first.
      attr_reader :histogram

      # Round trips a second.
      attr_reader :per_second

      # How busy this end's machine was, in percent. Nil unless `cpu_util` was set for a timed run that it measured.
      attr_reader :cpu_util

      def initialize(bytes:, iterations:, histogram:, per_second:, cpu_util: nil) # :nodoc:
        @bytes = bytes
        @iterations = iterations
        @histogram = histogram.freeze
        @per_second = per_second
        @cpu_util = cpu_util
        @samples = histogram.sum { |_, count| count }
      end

      # The shortest time.
      def min = histogram.first.first

      # The longest time.
      def max = histogram.last.first

      # The median.
      def typical = percentile(50)

      # The mean time.
      def average = mean { |time| time }

      # The times' standard deviation.
      def stdev = average.then { |middle| Math.sqrt(mean { |time| (time - middle)**2 }) }

      # The shortest time that `percent` of the samples did not exceed.
      def percentile(percent)
        raise ArgumentError, "a percentile is from 0 to 100, not #{percent.inspect}" unless (0..100).cover?(percent)

        rank = (percent.rationalize * @samples / 100).ceil
        histogram.find { |_, count| (rank -= count) <= 0 }.first
      end

      # Its figures, under names that have their units.
      def to_h
        { bytes:, iterations:, min_usec: min, max_usec: max, typical_usec: typical, average_usec: average,
          stdev_usec: stdev, p99_usec: percentile(99), p999_usec: percentile(99.9), per_second:,
          **{ cpu_util_percent: cpu_util }.compact }
      end

      def inspect = "#<#{self.class} #{iterations} x #{bytes} bytes, typically #{typical.round(2)} us>"

      private

      def mean = histogram.sum { |time, count| yield(time) * count } / @samples
    end
  end
end
