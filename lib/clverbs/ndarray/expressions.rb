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
      def as(type) = element_type == type ? self : converted(type)

      # Of operands that have the types which the operation takes.
      def elementwise(name, *others)
        raise TypeError, "#{name} is not for #{element_type} arrays" if BITWISE.include?(name) && !integer?
        return by_parts(name, *others) if complex?
        return native_map(NAMES.fetch(name, name), others) unless element_type == :half

        in_floats { |floats| floats.elementwise(name, *others.map { |other| other.as(:float) }) }
      end

      private

      def real? = Types.float?(element_type)
      def integer? = Types.integer?(element_type)
      def converted(type) = complex? || Types.complex?(type) ? converted_by_parts(type) : native_cast(type)

      # Halves are only stored. The block computes with them as floats, and a real result is rounded back.
      def in_floats
        return yield self unless element_type == :half

        yield(as(:float)).then { |result| result.element_type == :float ? result.as(:half) : result }
      end

      # 0, 1, 2 and so on, along an axis that has so many more after it.
      def steps(length, after = 0) = engine.core.iota(length).__send__(:native_reshape, [length, *[1] * after])

      # The block turns the operands' common type into the one that the operation works in.
      def binary(name, other)
        other = operand(other)
        apply(name, Types.available(yield(common_type(self, other)), engine), other)
      end

      def apply(name, type, other) = as(type).elementwise(name, typed(other, type))

      def typed(operand, type)
        return operand.as(type) if operand.is_a?(NDArray)
        return engine.core.constant(Scalars.operand(operand, type), type, []) unless Types.complex?(type)

        NDArray.complex(*Scalars.parts(operand).map { |part| typed(part, Types.part(type)) })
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
        when InPlace then operand(value.out_of_place)
        when true, false then raise TypeError, Scalars.stray_truth(value, "an operand")
        else uploaded(value)
        end
      end

      def uploaded(data)
        return NDArray.from(data, context:) if data.is_a?(Array) || HostData.element_of(data)

        raise TypeError, "#{data.class} is not a number or an array"
      end

      # As `operand`, but a number too becomes an array.
      def array_operand(value) = operand(value).then { |given| given.is_a?(NDArray) ? given : constant(given) }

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
