# frozen_string_literal: true

module OpenCL
  class NDArray
    # How an operation becomes a step: its operands get one type, and its expression is kept small.
    module Expressions
      # An expression is computed before it grows past either of these, which bounds its kernel and what it keeps alive.
      MAX_WEIGHT = 96
      MAX_LEAVES = 8
      # Up to this weight it cannot have too many leaves, even with three to a step.
      LIGHT = MAX_LEAVES * 3 / 2
      # With 0 or 1 on the left of a mask, these give a mask, by the operator that does so from the right.
      LOGICAL = [0, 1].product(%i[& | ^]).to_h { |pair| [pair, pair.last] }.merge([1, :-] => :^).freeze
      private_constant :MAX_WEIGHT, :MAX_LEAVES, :LIGHT, :LOGICAL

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
        logical = LOGICAL[[number, name]] if mask_beside?(number)
        return public_send(logical, number) if logical

        left = Nodes::Scalar.real(number, @element_type)
        operation = left && operations[@element_type]
        result = modest(Nodes::Step.new(operation, left, operand_node)) if operation
        result || constant(number).public_send(name, self)
      end

      # A lazy array of the node, unless that is too large.
      def modest(node)
        weight = node.weight
        return unless weight <= LIGHT || (weight <= MAX_WEIGHT && node.leaves.size <= MAX_LEAVES)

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
        operand.is_a?(NDArray) ? operand.node_as(type) : Nodes::Scalar.new(Scalars.operand(operand, type), type)
      end

      def operand(value)
        case value
        when NDArray
          value.engine.equal?(engine) ? value : raise(Error.for(INVALID_CONTEXT, "the arrays are of two contexts"))
        when Numeric then value
        when true, false then raise TypeError, Scalars.stray_truth(value, "an operand")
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

      # A number as an array without dimensions, of the type that it has beside this array.
      def constant(number)
        type = Types.available(Types.with_number(element_type, number), engine)
        NDArray.__send__(:new, engine, Nodes::Scalar.new(Scalars.operand(number, type), type))
      end
    end

    private_constant :Expressions
  end
end
