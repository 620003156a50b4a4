# frozen_string_literal: true

module OpenCL
  class NDArray
    # The elementwise operations. Each only adds a step to an expression.
    module Arithmetic
      # An expression is computed before it grows past either of these, which bounds its kernel and what it keeps alive.
      MOST_WEIGHT = 96
      MOST_LEAVES = 8
      # Up to this weight it cannot have too many leaves, even with three to a step.
      LIGHT = MOST_LEAVES * 3 / 2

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

      def ~ = element_type == :bool ? eq(false) : apply(:~, element_type, [self])
      def fdiv(other) = binary(:/, other) { |type| Types.float?(type) ? type : :double }
      def +@ = dup
      def square = self * self
      def reciprocal = 1 / self

      # Either bound may be nil.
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

      def cast_to(type)
        type = Types.check(type, engine)
        grow([self]) { node_as(type) }
      end

      # Lets a Ruby number stand on the left.
      def coerce(number) = [Number.new(number), self]

      # A Ruby number on the left of an operator.
      class Number
        def initialize(value)
          @value = value
        end

        %i[+ - * / % ** & | ^].each do |name|
          operations = Operation.by_type(name)
          define_method(name) { |array| array.__send__(:after_number, @value, name, operations) }
        end

        def fdiv(array) = array.__send__(:constant, @value.to_f).fdiv(array)

        { :> => :<, :>= => :<=, :< => :>, :<= => :>= }.each do |name, mirrored|
          define_method(name) { |array| array.public_send(mirrored, @value) }
        end
      end

      protected

      # The block turns the operands' common type into the one that the operation works in.
      def binary(name, other)
        other = operand(other)
        apply(name, Types.available(yield(common_type(self, other)), engine), [self, other])
      end

      def node_as(type)
        own = operand_node
        own.type == type ? own : Nodes::Step.new(Operation.cast(own.type, type), own)
      end

      private

      # The commonest case, with a third of the calls: an array of this type, or a number beside reals. Else nil.
      def alike(operation, other)
        right = if other.is_a?(NDArray)
                  other.operand_node if other.element_type == @element_type && other.engine == @engine
                else
                  Nodes::Scalar.real(other, @element_type)
                end
        modest(Nodes::Step.new(operation, operand_node, right)) if operation && right
      end

      def after_number(number, name, operations)
        left = Nodes::Scalar.real(number, @element_type)
        operation = left && operations[@element_type]
        result = modest(Nodes::Step.new(operation, left, operand_node)) if operation
        result || constant(number).public_send(name, self)
      end

      # A lazy array of the node, unless that is too large.
      def modest(node)
        weight = node.weight
        return unless weight <= LIGHT || (weight <= MOST_WEIGHT && node.leaves.size <= MOST_LEAVES)

        NDArray.__send__(:new, @engine, node)
      end

      def apply(name, type, operands)
        operation = Operation.for(name, type)
        grow(operands) { Nodes::Step.new(operation, *operands.map { |operand| node_of(operand, type) }) }
      end

      # A lazy array of the block's node, made again from computed operands if it would be too large.
      def grow(operands)
        modest(yield) || begin
          operands.each { |operand| operand.evaluate if operand.is_a?(NDArray) && operand.expression? }
          NDArray.__send__(:new, engine, yield)
        end
      end

      def node_of(operand, type)
        operand.is_a?(NDArray) ? operand.node_as(type) : Nodes::Scalar.new(Types.value(operand, type), type)
      end

      def operand(value)
        case value
        when NDArray
          value.engine.equal?(engine) ? value : raise(Error.for(INVALID_CONTEXT, "the arrays are of two contexts"))
        when Numeric, true, false then value
        when Array then NDArray.from(value, context:)
        else
          raise TypeError, "#{value.class} is not a number or an array" unless HostData.element_of(value)

          NDArray.from(value, context:)
        end
      end

      def common_type(one, other)
        one, other = other, one unless one.is_a?(NDArray)
        return Types.with_number(Types.with_number(:bool, one), other) unless one.is_a?(NDArray)

        own = one.element_type
        other.is_a?(NDArray) ? Types.promote(own, other.element_type) : Types.with_number(own, other)
      end

      # An Integer that the type cannot hold compares alike with every element.
      def foregone(sign, other)
        return unless other.is_a?(Integer) && Types::RANGES[element_type]&.cover?(other) == false

        NDArray.full(shape, 0.public_send(sign, other), type: :bool, context:)
      end

      # A number as an array without dimensions, of the type that it has beside this array.
      def constant(number)
        type = Types.available(Types.with_number(element_type, number), engine)
        NDArray.__send__(:new, engine, Nodes::Scalar.new(Types.value(number, type), type))
      end
    end
  end
end
