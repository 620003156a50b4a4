# frozen_string_literal: true

module OpenCL
  class NDArray
    # The elementwise operations. Each only adds a step to an expression.
    module Arithmetic
      # Of masks, these give a mask, since they give only 0 or 1. These others give a :char, and the rest a :uchar.
      KEEP_MASKS = [:*, :/, :%, :**, :>>, :abs, :sign, *Operation::ROUNDINGS].freeze
      SIGN_MASKS = %i[- -@].freeze
      private_constant :KEEP_MASKS, :SIGN_MASKS

      %i[+ - * / % ** << >>].each do |name|
        operations = Operation.by_type(name)
        define_method(name) do |other|
          alike(operations[@element_type], other) || binary(name, other) { |type| working_type(name, type) }
        end
      end

      %i[maximum minimum].each do |name|
        operations = Operation.by_type(name)
        define_method(name) do |other|
          next dup if within_bound?(name, other)

          alike(operations[@element_type], other) || binary(name, other, &:itself)
        end
      end

      %i[& | ^].each do |name|
        define_method(name) { |other| binary(name, other) { |type| mask_beside?(other) ? :bool : type } }
      end

      %i[atan2 hypot].each do |name|
        define_method(name) { |other| binary(name, other) { |type| Types.real(type, engine) } }
      end

      Operation::REAL_FUNCTIONS.each do |name|
        define_method(name) { apply(name, Types.real(element_type, engine), [self]) }
      end

      [:-@, :abs, :sign, :isnan, :isinf, :isfinite, *Operation::ROUNDINGS].each do |name|
        define_method(name) { apply(name, working_type(name, element_type), [self]) }
      end

      # The logical negation of a :bool array, and the bitwise one of integers.
      def ~ = element_type == :bool ? eq(0) : apply(:~, element_type, [self])

      # Division that gives reals: :double for integers.
      def fdiv(other) = binary(:/, other) { |type| Types.float?(type) ? type : :double }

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
        return true_indices if chosen.nil? && otherwise.nil?

        choices = [chosen, otherwise].map { |choice| Scalars.truth?(choice) ? choice : operand(choice) }
        type = Types.available(common_type(*choices), engine)
        grow([self, *choices]) do
          nodes = [node_as(:bool), *choices.map { |choice| node_of(choice, type) }]
          Nodes::Step.new(Operation.for(:where, type), *nodes)
        end
      end

      # A copy with elements of `type`. Integers wrap. A real is cut towards zero and saturates, and NaN becomes 0.
      def cast_to(type)
        type = Types.check(type, engine)
        grow([self]) { node_as(type) }
      end

      # Lets a Ruby number stand on the left.
      def coerce(number) = [Number.new(number), self]

      private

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
