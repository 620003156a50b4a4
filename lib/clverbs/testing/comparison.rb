# frozen_string_literal: true

require_relative "operand"

module Clverbs
  module Testing
    # Compares two buffers, NDArrays, Arrays or numbers, element by element.
    #
    # NaN matches only NaN, and an infinity only itself. Where no tolerance is given, two Integers must be equal.
    class Comparison
      RTOL = 1e-5
      SHOWN = 5

      def initialize(expected, actual, rtol: nil, atol: nil)
        @expected = Operand.new(expected, "expected")
        @actual = Operand.new(actual, "actual")
        exact = atol.nil? && [@expected, @actual].all? { |side| side.numbers.all?(Integer) }
        @rtol = tolerance(:rtol, rtol || (exact ? 0 : RTOL))
        @atol = tolerance(:atol, atol || 0)
      end

      # How the two differ, or nil if they agree.
      def mismatch = shape_mismatch || size_mismatch || value_mismatch

      private

      attr_reader :expected, :actual

      def tolerance(name, value)
        return value if value.is_a?(Numeric) && value.finite? && value >= 0

        raise ArgumentError, "#{name} must be a finite number that is not negative, not #{value.inspect}"
      end

      def shapes = [expected.shape, actual.shape].compact

      def shape_mismatch
        "Expected the shape #{expected.shape}, got #{actual.shape}." if shapes.uniq.size > 1
      end

      def size_mismatch
        "Expected #{expected.size} elements, got #{actual.size}." if expected.size != actual.size
      end

      def value_mismatch
        wrong = expected.size.times.reject { |index| close?(expected.numbers[index], actual.numbers[index]) }
        return if wrong.empty?

        ["#{wrong.size} of #{expected.size} elements differ (rtol: #{@rtol}, atol: #{@atol}):",
         *wrong.first(SHOWN).map { |index| difference(index) },
         *("  and #{wrong.size - SHOWN} more" if wrong.size > SHOWN)].join("\n")
      end

      def close?(wanted, got)
        return true if wanted == got
        return wanted.to_f.nan? && got.to_f.nan? unless wanted.finite? && got.finite?

        (got - wanted).abs <= @atol + (@rtol * wanted.abs)
      end

      def difference(index)
        gap = (actual.numbers[index] - expected.numbers[index]).abs
        place = position(index)
        "  #{"#{place} " if place.any?}expected #{expected.show(index)}, got #{actual.show(index)}" \
          "#{format(" (off by %.3g)", gap) if gap.finite?}"
      end

      def position(index)
        (shapes.first || [expected.size]).reverse.map do |size|
          index, inner = index.divmod(size)
          inner
        end.reverse
      end
    end
  end
end
