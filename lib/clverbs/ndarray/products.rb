# frozen_string_literal: true

require_relative "einsum"

module OpenCL
  class NDArray
    # Inner and matrix products.
    module Products
      PRECISIONS = %i[full tf32].freeze
      private_constant :PRECISIONS

      # Those of several arrays.
      module Sums
        # A sum of products in Einstein's notation, as NumPy takes it: `einsum("ij,jk->ik", a, b)` is `a.matmul(b)`. A
        # result without axes is a Ruby number. `precision` is `matmul`'s.
        def einsum(subscripts, first, *others, precision: :full)
          operands = arrays([first, *others])
          type = Types.common(operands.map(&:element_type))
          alike = operands.map { |array| array.__send__(:as, type) }
          Einsum.new(Check.typed(subscripts, String), alike, precision).call.extract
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
      # `precision: :tf32` lets tensor cores round floats to 11 bits first, which is almost three times as fast.
      def matmul(other, precision: :full)
        other = Check.typed(operand(other), NDArray)
        Check.known("precision", precision, PRECISIONS)
        type = Types.promote(element_type, other.element_type)
        summed = type == :bool ? :ulong : type
        product = as(summed).product(other.as(summed), precision == :tf32)
        (type == :bool ? product.ne(0) : product.as(type)).extract
      end

      protected

      def product(other, allows_tf32)
        return native_product(other, allows_tf32) unless complex?

        parts.times(other.parts) { |left, right| left.product(right, allows_tf32) }.to_array
      end
    end
  end
end
