# frozen_string_literal: true

module Clverbs
  class Burn
    # A rate that a device held, and the much lower one that it held from a later `second` on.
    class Sag
      # A device leaves its boost clock in the first seconds, so those do not count.
      SETTLING_SECONDS = 5
      # A rate is held if it lasts for so many samples in a row. A shorter spike or dip is noise.
      HELD_SAMPLES = 5
      # Less than this much of the earlier rate is a sag. A healthy device loses a tenth or so as it warms.
      FLOOR = 0.8

      # The deepest in `samples` of [second, rate], or nil.
      def self.find(samples)
        best = 0
        stretches = samples.drop_while { |second, _| second < SETTLING_SECONDS }.each_cons(HELD_SAMPLES)
        sags = stretches.filter_map do |stretch|
          low, high = stretch.map(&:last).minmax
          best = [best, low].max
          new(best, high, stretch.first.first) if high < best * FLOOR
        end
        sags.max_by(&:loss)
      end

      attr_reader :from, :to, :second

      def initialize(from, to, second)
        @from = from
        @to = to
        @second = second
      end

      def loss = 1 - to.fdiv(from)
      def to_h = { from:, to:, second: }
    end
    private_constant :Sag
  end
end
