# frozen_string_literal: true

module OpenCL
  class NDArray
    # How an elementwise operation's operands become arrays of one type.
    module Expressions
      # With 0 or 1 on the left of a mask, these give a mask, by the operator that does so from the right.
      LOGICAL = [0, 1].product(%i[& | ^]).to_h { |pair| [pair, pair.last] }.merge([1, :-] => :^).freeze
      # What the compiler calls Ruby's operators.
      NAMES = { "+": :add, "-": :sub, "*": :mul, "/": :div, "%": :mod, "**": :pow, "-@": :neg, "&": :and, "|": :or,
                "^": :xor, "~": :not, "<<": :shl, ">>": :shr }.freeze
      BITWISE = %i[& | ^ ~ << >>].freeze
      private_constant :LOGICAL, :NAMES, :BITWISE

      protected

      # This array, with no copy if it has the type.
      def as(type) = element_type == type ? self : native_cast(type)

      # Of operands that have the types which the operation takes.
      def elementwise(name, *others)
        raise TypeError, "#{name} is not for #{element_type} arrays" if BITWISE.include?(name) && real?

        native_map(NAMES.fetch(name, name), others)
      end

      private

      def real? = Types.float?(element_type)

      # The block turns the operands' common type into the one that the operation works in.
      def binary(name, other)
        other = operand(other)
        apply(name, Types.available(yield(common_type(self, other)), engine), other)
      end

      def apply(name, type, other) = as(type).elementwise(name, typed(other, type))

      def typed(operand, type)
        operand.is_a?(NDArray) ? operand.as(type) : engine.core.constant(Scalars.operand(operand, type), type, [])
      end

      def after_number(name, number)
        logical = LOGICAL[[number, name]] if mask_beside?(number)
        logical ? public_send(logical, number) : constant(number).public_send(name, self)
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
      def constant(number) = typed(number, Types.available(Types.with_number(element_type, number), engine))
    end

    private_constant :Expressions
  end
end
