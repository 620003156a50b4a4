# frozen_string_literal: true

require_relative "einsum"
require_relative "matrix_product"

module OpenCL
  class NDArray
    # Inner and matrix products.
    module Products
      # Those of several arrays.
      module Sums
        # A sum of products in Einstein's notation, as NumPy takes it: `einsum("ij,jk->ik", a, b)` is `a.matmul(b)`. A
        # result without axes is a Ruby number.
        def einsum(subscripts, first, *others)
          operands = arrays([first, *others])
          type = Types.common(operands.map(&:element_type))
          Einsum.new(Check.typed(subscripts, String), operands.map { |array| array.__send__(:as, type) }).call.extract
        end
      end

      # The sum of the elements' products, in one pass: along `axis`, or of two vectors. Otherwise, `matmul`.
      def dot(other, axis: nil)
        other = Check.typed(operand(other), NDArray)
        axis || (ndim == 1 && shape == other.shape) ? mulsum(other, axis:) : matmul(other)
      end

      # The sum of the products of two arrays' elements, which takes what `sum` does.
      def mulsum(other, *axes, **options)
        ((element_type == :half ? as(:float) : self) * other).sum(*axes, **options)
      end

      # The sums of the products along the last axis, where one of the two is a vector.
      def inner(other, axis: nil)
        other = array_operand(other)
        if axis.nil? && ndim > 1 && other.ndim > 1
          raise ArgumentError, "`inner` of matrices is `a.mulsum(b, axis: -1)` in Numo, and " \
                               "`a.matmul(b.transpose)` in NumPy"
        end

        mulsum(other, axis: axis || -1).extract
      end

      # The matrix of the products of each of one vector's elements with each of another's.
      def outer(other)
        other = array_operand(other)
        return flatten[true, :new] * other.flatten if ndim <= 1 && other.ndim <= 1

        raise ArgumentError, "`outer` of matrices is `a[:rest, :new] * b[:rest, :new, true]` in Numo, and " \
                             "`a.flatten.outer(b.flatten)` in NumPy"
      end

      # The Kronecker product: a block for each element, which is `other` times that.
      def kron(other)
        other = array_operand(other)
        outer, inner = [shape, other.shape].map { |sizes| Shapes.pad(sizes, [ndim, other.ndim].max) }
        blocks = reshape(outer.flat_map { [_1, 1] }) * other.reshape(inner.flat_map { [1, _1] })
        blocks.reshape(outer.zip(inner).map { |one, another| one * another })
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
        return in_floats { |floats| floats.product(other.as(:float)) } if element_type == :half
        return parts.times(other.parts) { |left, right| left.product(right) }.to_array if complex?

        result = native_product_shape(other)
        tuned = MatrixProduct.for(engine, element_type, result, shape.last) if ndim > 1 && other.ndim > 1
        return native_product(other) unless tuned

        wrap(tuned.enqueue(product_operand, other.product_operand), result, element_type)
      end

      # A transposed view is multiplied as it lies, with no copy.
      def product_operand
        transposed = !contiguous? && swapaxes(-2, -1).contiguous?
        MatrixProduct::Operand.new(transposed ? swapaxes(-2, -1).dense : dense, shape, transposed)
      end
    end
  end
end
