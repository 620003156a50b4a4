# frozen_string_literal: true

module OpenCL
  module Linalg
    # The sizes of vectors and matrices.
    module Norms
      # With no `ord` the root of the sum of the squares. Along one axis it is a vector's norm: `ord` is a power, or an
      # infinity, or 0 to count what is not zero. Along two it is a matrix's: `:fro`, `:nuc`, or plus or minus 1, 2 or
      # infinity. `:nuc` and the twos take the singular values, on the host.
      def norm(a, given = nil, ord: given, axis: nil, keepdims: false)
        a, = Operands.inexact(a)
        axes = a.__send__(:axis_list, [axis || [*0...a.ndim]])
        sizes = norms_along(a, ord, axes)
        keepdims ? sizes.reshape(a.__send__(:kept_shape, axes)) : sizes.extract
      end

      private

      def norms_along(a, ord, axes)
        return power_norms(a.abs, 2, axes) if ord.nil? || (ord == :fro && axes.size == 2)
        return vector_norms(a.abs, ord, axes) if axes.size == 1 && ord.is_a?(Numeric)
        return matrix_norms(a.__send__(:with_last, axes), ord) if axes.size == 2

        raise ArgumentError, "there is no norm #{ord.inspect} along #{axes.size} axes"
      end

      def vector_norms(magnitudes, ord, axes)
        case ord
        when 0 then magnitudes.count_true(axes).cast_to(magnitudes.element_type)
        when 1 then magnitudes.sum(axes)
        when ::Float::INFINITY then magnitudes.empty? ? magnitudes.sum(axes) : magnitudes.max(axes)
        when -::Float::INFINITY then magnitudes.min(axes)
        else power_norms(magnitudes, ord, axes)
        end
      end

      # The element with the largest power is taken out first, so that no power overflows or vanishes.
      def power_norms(magnitudes, power, axes)
        return magnitudes.sum(axes) if magnitudes.empty?

        leading = power.positive? ? magnitudes.max(axes, keepdims: true) : magnitudes.min(axes, keepdims: true)
        scale = (leading.isfinite & leading.ne(0)).where(leading, 1)
        (((magnitudes / scale)**power).sum(axes)**1.fdiv(power)) * scale.squeeze(axes)
      end

      def matrix_norms(matrices, ord)
        return svdvals(matrices).sum(-1) if ord == :nuc

        sizes = case ord
                when 1, -1 then matrices.abs.sum(-2)
                when 2, -2 then svdvals(matrices)
                when ::Float::INFINITY, -::Float::INFINITY then matrices.abs.sum(-1)
                else raise ArgumentError, "a matrix has no norm #{ord.inspect}"
                end
        ord.positive? ? vector_norms(sizes, ::Float::INFINITY, [-1]) : sizes.min(-1)
      end
    end
  end
end
