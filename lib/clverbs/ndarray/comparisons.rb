# frozen_string_literal: true

module OpenCL
  class NDArray
    # Comparisons, of elements and of whole arrays. Integers are compared exactly, whatever they meet.
    module Comparisons
      # What `a > b` is called when it is written `b < a`.
      MIRRORED = { eq: :eq, ne: :ne, gt: :lt, ge: :le, lt: :gt, le: :ge }.freeze
      private_constant :MIRRORED

      # Whether `other` is an array, or nested Arrays, of the same shape and values. `eq` compares each element.
      def ==(other)
        case other
        when NDArray then shape == other.shape && same_values?(other)
        when Array then to_a == other
        when Numeric then equals_number?(other)
        else foreign_array?(other) && self == operand(other)
        end
      end

      # Raises TypeError for a number or an array, since `a[a != 0]` would take every element. `ne` compares each
      # element, and `!(a == b)` whole arrays.
      def !=(other)
        refuse_inequality if [NDArray, Array, Numeric].any? { other.is_a?(_1) } || HostData.element_of(other)
        true
      end

      protected

      # The extension calls this where an operand needs converting.
      def compare(name, other)
        other = Scalars::TRUTHS.fetch(other) if %i[eq ne].include?(name) && Scalars.truth?(other)
        other = operand(other)
        return compare_parts(name, other) if complex? || (other.is_a?(NDArray) ? other.complex? : !other.real?)

        other.is_a?(NDArray) ? compare_array(name, other) : compare_number(name, other)
      end

      private

      def foreign_array?(other) = [other.is_a?(InPlace), HostData.numo?(other), HostData.narray?(other)].any?
      def same_values?(other) = other.engine.equal?(engine) ? ne(other).sum.zero? : to_a == other.to_a

      # Ruby answers `2 != array` by asking the array's `==`.
      def equals_number?(number)
        refuse_inequality if caller_locations(2, 5).any? { |caller| caller.base_label == "!=" }
        ndim.zero? && to_a == number
      end

      def refuse_inequality
        raise TypeError, "`!=` does not compare the elements of an array: use `ne`, or `!(a == b)` for whole arrays"
      end

      def compare_array(name, other)
        types = [element_type, other.element_type]
        common = Types.available(Types.promote(*types), engine)
        return apply(name, common, other) if types.all? { |type| Types.holds?(common, type) }
        return as(:float).compare(name, other) if element_type == :half

        # The mixed comparisons take an integer first, and a signed one before an unsigned one.
        is_in_order = Types.float?(other.element_type) || Types.signed?(element_type)
        return other.compare(MIRRORED[name], self) unless is_in_order
        return compare_unsigned(name, other) if other.element_type == :ulong

        compare_real(name, other.as(Types.sum(other.element_type)))
      end

      def compare_unsigned(name, other) = lt(0).where(holds_if_less?(name), apply(name, :ulong, other))

      # Rounding keeps the order, so only a tie needs the integers. The greatest of those round to a real above all.
      def compare_real(name, reals)
        rounded = as(reals.element_type)
        is_above_all = reals.ge(2**Types::RANGES[element_type].max.bit_length)
        tied = is_above_all.where(holds_if_less?(name), apply(name, element_type, reals))
        rounded.eq(reals).where(tied, rounded.elementwise(name, reals))
      end

      def holds_if_less?(name) = %i[ne lt le].include?(name)

      # A number that the type lacks is replaced by a neighbour that it has, and the comparison by one that agrees.
      def compare_number(name, number)
        neighbour = Scalars.neighbour(number, element_type)
        return apply(name, element_type, neighbour) if neighbour == number || rounds?(number, neighbour)

        side = neighbour <=> number
        return NDArray.full(shape, name == :ne, type: :bool, context:) if side.nil? || %i[eq ne].include?(name)

        above, below = side.negative? ? %i[gt le] : %i[ge lt]
        apply(%i[gt ge].include?(name) ? above : below, element_type, neighbour)
      end

      # Beside reals, 0.1 means the array's own 0.1. No number means zero or infinity in that way.
      def rounds?(number, neighbour)
        Types.float?(element_type) && !number.integer? && neighbour.finite? && neighbour != 0
      end
    end
  end
end
