# frozen_string_literal: true

module Clverbs
  module Fabric
    # What a test's figures are: bandwidths, of which more is better, or latencies, of which less is.
    class Metric
      def self.of(test) = new(test.to_s.end_with?("_lat"))

      def initialize(latency)
        @latency = latency
      end

      def latency? = @latency
      def unit = latency? ? "us" : "Gb/s"

      # A figure's name in the logs and the JSON.
      def key = latency? ? :typical_usec : :gbit_per_second

      def slower?(figure, limit) = latency? ? figure > limit : figure < limit

      # A number that grows with a link's speed, from 0.
      def speed(figure) = latency? ? 1.0 / [figure, Float::EPSILON].max : figure

      # Of figures that are in ascending order: the one that so many are better than.
      def from_best(figures, count) = figures[latency? ? count : -1 - count]

      # The Threshold that suits it, if that was given. Raises ArgumentError for the other.
      def threshold(min: nil, max: nil)
        raise ArgumentError, "min is for bandwidth; a latency test takes max" if min && latency?
        raise ArgumentError, "max is for latency; a bandwidth test takes min" if max && !latency?

        (min || max)&.then { Threshold.new(_1, latency: latency?) }
      end
    end
    private_constant :Metric
  end
end
