# frozen_string_literal: true

module OpenCL
  class NDArray
    # The elementwise operations.
    module Arithmetic
      ROUNDINGS = %i[floor ceil rint trunc].freeze
      # Of masks, these give a mask, since they give only 0 or 1. These others give a :char, and the rest a :uchar.
      KEEP_MASKS = %i[* / % ** >> abs sign].freeze
      SIGN_MASKS = %i[- -@].freeze
      # The powers of integers that are quicker as products.
      SMALL_POWERS = (1..8)
      private_constant :ROUNDINGS, :KEEP_MASKS, :SIGN_MASKS, :SMALL_POWERS

      %i[% << >>].each do |name|
        define_method(name) { |other| arithmetic(name, other) }
      end

      %i[& | ^].each do |name|
        define_method(name) { |other| binary(name, other) { |type| mask_beside?(other) ? :bool : type } }
      end

      %i[atan2 hypot copysign].each do |name|
        define_method(name) { |other| binary(name, other) { |type| Types.real(type, engine) } }
      end

      ROUNDINGS.each do |name|
        define_method(name) { integer? ? dup : elementwise(name) }
      end

      %i[-@ abs sign isnan isinf isfinite].each do |name|
        define_method(name) { as(working_type(name, element_type)).elementwise(name) }
      end

      # Each element to a power. A number that is small, and whole or a half, costs only a few products.
      def **(other)
        return arithmetic(:**, other) unless other.is_a?(Numeric)

        type = Types.available(Types.with_number(element_type, other), engine)
        return as(type).complex_power(other) if Types.complex?(type)
        return arithmetic(:**, other) unless Types.float?(type) || SMALL_POWERS.cover?(other)

        as(type).power(Scalars.operand(other, type).to_f)
      end
      alias pow **

      # The logical negation of a :bool array, and the bitwise one of integers.
      def ~ = element_type == :bool ? eq(0) : elementwise(:~)

      # Division that gives reals: :double for integers.
      def fdiv(other) = binary(:/, other) { |type| Types.integer?(type) ? :double : type }

      # A copy.
      def +@ = dup

      # Each element times itself.
      def square = self * self

      # One divided by each element, as `/` does it.
      def reciprocal = element_type == :bool ? dup : 1 / self

      # Each element, brought within `low` and `high`. Either bound may be nil.
      def clip(low, high) = (low ? maximum(low) : dup).then { |raised| high ? raised.minimum(high) : raised }

      # Takes `chosen` where this array is not zero, and `otherwise` elsewhere. With no arguments, gives the flat
      # indices of those places.
      def where(chosen = nil, otherwise = nil)
        return as(:bool).compact if chosen.nil? && otherwise.nil?

        choices = [chosen, otherwise].map { |choice| Scalars.truth?(choice) ? choice : operand(choice) }
        type = Types.available(common_type(*choices), engine)
        as(:bool).elementwise(:where, *choices.map { |choice| typed(choice, type) })
      end

      # A copy with elements of `type`. Integers wrap. A real is cut towards zero and saturates, and NaN becomes 0.
      def cast_to(type) = converted(Types.check(type, engine))

      protected

      def power(exponent) = in_floats { |base| base.__send__(:native_power, exponent) }

      private

      # The extension does the commonest operations itself where no operand needs converting, and else calls these.
      def arithmetic(name, other)
        return binary(name, other) { |type| working_type(name, type) } unless divides_by_bits?(name, other)

        name == :/ ? self >> (other.bit_length - 1) : self & (other - 1)
      end

      def bound(name, other) = within_bound?(name, other) ? dup : binary(name, other, &:itself)
      def left_operand(number) = Number.new(number)
      def real_function(name) = as(Types.real(element_type, engine)).elementwise(name)

      # Flooring division by a power of two is a shift, where any other takes dozens of instructions.
      def divides_by_bits?(name, divisor)
        return false unless %i[/ %].include?(name) && divisor.is_a?(Integer) && divisor > 1

        divisor.nobits?(divisor - 1) && Types::RANGES[element_type]&.cover?(divisor)
      end

      def working_type(name, type)
        return type if type != :bool || KEEP_MASKS.include?(name)

        SIGN_MASKS.include?(name) ? :char : :uchar
      end

      # In logic, 0 and 1 are a mask's own values.
      def mask_beside?(number) = element_type == :bool && (number.equal?(0) || number.equal?(1))

      # Whether `bound` is an Integer that no element of this type can pass.
      def within_bound?(name, bound)
        range = Types::RANGES[element_type]
        range && bound.is_a?(Integer) && (name == :maximum ? bound <= range.min : bound >= range.max)
      end
    end
  end
end
