# frozen_string_literal: true

module OpenCL
  class NDArray
    # Elementwise functions that are composed of others.
    module Functions
      EPSILONS = Types::DIGITS.transform_values { |digits| 2.0**(1 - digits) }.freeze
      private_constant :EPSILONS

      # Rounded to so many decimal places, or to tens and hundreds below 0. A half goes away from zero, as in Ruby.
      def round(digits = 0)
        Check.typed(digits, Integer)
        return digits.negative? ? round_integers(10**-digits) : dup if integer?
        return elementwise(:round) if digits.zero?

        complex? ? NDArray.complex(real.round(digits), imag.round(digits)) : round_reals(digits)
      end

      # The quotients, rounded down, and the remainders.
      def divmod(other)
        rest = self % other
        [Types.integer?(rest.element_type) ? self / other : ((self - rest) / other).round, rest]
      end

      # The fractional parts and the whole ones, both with the element's sign.
      def modf = [isinf.where(0, self - trunc).copysign(self), trunc]

      # Whether each element's sign is negative, as that of -0.0 is.
      def signbit = integer? ? lt(0) : constant(1).copysign(self).lt(0)

      # Whether each element is infinity.
      def isposinf = eq(::Float::INFINITY)

      # Whether each element is minus infinity.
      def isneginf = eq(-::Float::INFINITY)

      # Degrees as radians.
      def deg2rad = self * (Math::PI / 180)

      # Radians as degrees.
      def rad2deg = self * (180 / Math::PI)

      # Whether each pair of elements differs by no more than a few roundings of this array's type.
      def nearly_eq(other)
        return eq(other) if integer?

        other = array_operand(other)
        close?(other, (abs + other.abs) * (2 * EPSILONS[Types.part(element_type)]))
      end
      alias close_to nearly_eq

      # Whether each element is within `atol + rtol * other.abs` of the other's.
      def isclose(other, rtol: 1e-5, atol: 1e-8)
        other = array_operand(other).then { |array| array.as(Types.mean(array.element_type, engine)) }
        close?(other, (other.abs * rtol) + atol)
      end

      # Whether `isclose` holds for all the elements.
      def allclose(other, **tolerances) = isclose(other, **tolerances).all?

      # The polynomial with these coefficients, from the constant one up.
      def poly(*coefficients)
        coefficients.reverse.reduce(NDArray.zeros_like(self)) { |higher, coefficient| (higher * self) + coefficient }
      end

      private

      def close?(other, tolerance) = eq(other) | ((self - other).abs.le(tolerance) & isfinite & other.isfinite)

      def round_reals(digits)
        wide = as(Types.widest_real(engine))
        unit = 10.0**digits.abs
        scaled = digits.positive? ? wide * unit : wide / unit
        whole = scaled.round
        rounded = digits.positive? ? whole / unit : whole.eq(0).where(whole, whole * unit)
        # So large a number has no such places, and might overflow.
        scaled.abs.lt(2**Types::DIGITS[wide.element_type]).where(rounded, wide).as(element_type)
      end

      def round_integers(unit)
        magnitudes = as(Types.sum(element_type)).abs.as(:ulong)
        return NDArray.zeros_like(self) unless Types::RANGES[:ulong].cover?(unit)

        rounded = ((magnitudes / unit) + (magnitudes % unit).ge(unit / 2)) * unit
        lt(0).where(-rounded, rounded).as(element_type)
      end
    end
  end
end
