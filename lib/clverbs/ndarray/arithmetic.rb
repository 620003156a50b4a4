# frozen_string_literal: true

module OpenCL
  class NDArray
    # The elementwise operations. Each only adds a step to an expression.
    module Arithmetic
      %i[+ - * / % ** << >> maximum minimum].each do |name|
        operations = Operation.by_type(name)
        define_method(name) do |other|
          alike(operations[@element_type], other) || binary(name, other) { |type| Types.stored(type) }
        end
      end

      %i[& | ^].each { |name| define_method(name) { |other| binary(name, other, &:itself) } }

      %i[atan2 hypot].each do |name|
        define_method(name) { |other| binary(name, other) { |type| Types.real(type, engine) } }
      end

      Operation::COMPARISONS.each do |name, sign|
        define_method(name) { |other| foregone(sign, other) || binary(name, other, &:itself) }
        alias_method sign, name unless %i[eq ne].include?(name)
      end

      Operation::REAL_FUNCTIONS.each do |name|
        define_method(name) { apply(name, Types.real(element_type, engine), [self]) }
      end

      [:-@, :abs, :sign, :isnan, :isinf, :isfinite, *Operation::ROUNDINGS].each do |name|
        define_method(name) { apply(name, c_type, [self]) }
      end

      # The logical negation of a :bool array, and the bitwise one of integers.
      def ~ = element_type == :bool ? eq(false) : apply(:~, element_type, [self])

      # Division that gives reals: :double for integers.
      def fdiv(other) = binary(:/, other) { |type| Types.float?(type) ? type : :double }

      # A copy.
      def +@ = dup

      # Each element times itself.
      def square = self * self

      # One divided by each element, as `/` does it.
      def reciprocal = 1 / self

      # Each element, brought within `low` and `high`. Either bound may be nil.
      def clip(low, high) = (low ? maximum(low) : dup).then { |raised| high ? raised.minimum(high) : raised }

      # Takes `chosen` where this array is not zero, and `otherwise` elsewhere. With no arguments, gives the flat
      # indices of those places.
      def where(chosen = nil, otherwise = nil)
        return true_indices if chosen.nil? && otherwise.nil?

        choices = [operand(chosen), operand(otherwise)]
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

      # An Integer that the type cannot hold compares alike with every element.
      def foregone(sign, other)
        return unless other.is_a?(Integer) && Types::RANGES[element_type]&.cover?(other) == false

        NDArray.full(shape, 0.public_send(sign, other), type: :bool, context:)
      end
    end
  end
end
