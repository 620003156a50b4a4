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
        type = Types.promote(element_type, other.element_type)
        product = type == :bool ? as(:ulong).product(other.as(:ulong)).ne(0) : as(type).product(other.as(type))
        product.ndim.zero? ? product.number : product
      end

      protected

      # A large product has a tuned kernel. Any other is a sum like the rest, and fuses as they do.
      def product(other)
        result = native_product_shape(other)
        tuned = MatrixProduct.for(engine, element_type, result, shape.last) if ndim > 1 && other.ndim > 1
        return native_product(other) unless tuned

        wrap(tuned.enqueue(product_operand, other.product_operand), result, element_type)
      end

      # A transposed view is multiplied as it lies, with no copy.
      def product_operand
        transposed = !contiguous? && swap_last_axes.contiguous?
        MatrixProduct::Operand.new(transposed ? swap_last_axes.dense : dense, shape, transposed)
      end

      def swap_last_axes = transpose(*0...(ndim - 2), ndim - 1, ndim - 2)
    end
  end
end
