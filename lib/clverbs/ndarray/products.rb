# frozen_string_literal: true

require_relative "matrix_product"

module OpenCL
  class NDArray
    # Inner and matrix products.
    module Products
      # The sum of the elements' products, in one pass: along `axis`, or of two vectors. Otherwise, `matmul`.
      def dot(other, axis: nil)
        other = Check.typed(operand(other), NDArray)
        return (self * other).sum(axis:) if axis

        ndim == 1 && shape == other.shape ? (self * other).sum : matmul(other)
      end

      # The matrix product, by NumPy's rules. The last two axes are a matrix's, and the others are broadcast. A vector
      # is a row on the left and a column on the right, and its axis is dropped: two of them give a Ruby number.
      def matmul(other)
        other = Check.typed(operand(other), NDArray)
        result = product_shape(other)
        left = ndim == 1 ? reshape(1, size) : self
        right = other.ndim == 1 ? other.reshape(other.size, 1) : other
        product = left.matrix_product(right, broadcast_stack(other))
        return product[0, 0] if result.empty?

        product.shape == result ? product : product.reshape(result)
      end

      protected

      # The product's elements in row-major order, for operands of two axes or more.
      def matrix_product(other, stack)
        type = Types.promote(element_type, other.element_type)
        return cast_to(:ulong).matrix_product(other, stack).ne(0) if type == :bool

        result = [*stack, shape[-2], other.shape[-1]]
        return NDArray.zeros(result, type:, context:) if empty? || other.empty?

        left, right = [self, other].map { |array| array.element_type == type ? array : array.cast_to(type) }
        return left.vector_product(right) if result.last(2).include?(1)

        wrap(left.enqueue_product(right, stack), result, type)
      end

      # With a vector on either side no element of the matrix is used twice, so a fused sum does all that tiles could.
      def vector_product(other)
        is_column = other.shape[-1] == 1
        terms = is_column ? self * other.swap_last_axes : swap_last_axes * other
        terms.sum(axis: is_column ? -1 : -2, keepdims: true).cast_to(element_type)
      end

      def enqueue_product(other, stack)
        MatrixProduct.new(engine, element_type, stack, product_operand, other.product_operand).enqueue
      end

      # A transposed view is multiplied as it lies, with no copy.
      def product_operand
        transposed = !contiguous? && swap_last_axes.contiguous?
        MatrixProduct::Operand.new(transposed ? swap_last_axes.dense : dense, shape, transposed)
      end

      def swap_last_axes = transpose(*0...(ndim - 2), ndim - 1, ndim - 2)

      private

      def product_shape(other)
        refuse_product(other, "each needs an axis") if ndim.zero? || other.ndim.zero?
        inner = other.shape.last(2).first
        refuse_product(other, "rows of #{shape.last} meet columns of #{inner}") unless shape.last == inner

        [*broadcast_stack(other), *shape[-2], *(other.shape.last if other.ndim > 1)]
      end

      # What the axes before the last two broadcast to.
      def broadcast_stack(other)
        Shapes.broadcast(shape[...-2], other.shape[...-2])
      rescue ShapeError
        refuse_product(other, "their stacks do not broadcast")
      end

      def refuse_product(other, reason)
        raise ShapeError, "matmul cannot multiply shapes #{shape} and #{other.shape}: #{reason}"
      end
    end
  end
end
