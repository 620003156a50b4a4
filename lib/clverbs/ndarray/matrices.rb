# frozen_string_literal: true

module OpenCL
  class NDArray
    # Diagonals and triangles, of a matrix or of each in a stack. An offset above 0 is above the main diagonal.
    module Matrices
      # Making them.
      module Makers
        # The matrix with ones on a diagonal, and zeros elsewhere.
        def eye(rows, columns = rows, k: 0, type: :float, context: nil)
          zeros(rows, columns, type:, context:).eye(1, k)
        end
      end

      # A view of a diagonal. Of more than two axes, name the two that it crosses; it comes after the others.
      def diagonal(offset = 0, axes = nil)
        offset = Check.typed(offset || 0, Integer)
        matrices = with_last(matrix_axes(axes))
        *stack, rows, columns = matrices.shape
        corner = matrices[*[true] * stack.size, (-offset).clamp(0, rows).., offset.clamp(0, columns)..]
        corner.__send__(:native_diagonal)
      end

      # The sum of a diagonal, as `diagonal` takes it.
      def trace(offset = 0, axes = nil, nan: false) = diagonal(offset, axes).sum(-1, nan:).extract

      # The square matrix that has this vector on a diagonal.
      def diag(offset = 0)
        unless ndim == 1
          raise ShapeError, "`diag` takes a vector, not the shape #{shape}: NumPy's is `diagonal` there, and Numo's " \
                            "`a[:rest, :new] * NDArray.eye(n)`"
        end

        side = size + Check.typed(offset, Integer).abs
        NDArray.zeros(side, side, type: element_type, context:).tap { |matrix| matrix.diagonal(offset).store(self) }
      end

      # Sets a diagonal to `value`, and all else to zero.
      def eye(value = 1, offset = 0) = store(offsets.eq(offset).where(as_elements(value), as_elements(0)))

      { triu: :ge, tril: :le, diag: :eq }.each do |name, comparison|
        # The flat positions in one matrix of the elements on a diagonal, and for a triangle of those to one side.
        define_method(:"#{name}_indices") { |offset = 0| offsets.public_send(comparison, offset).where }
        next if name == :diag

        # A copy with zeros below a diagonal, or above it; and the same in place.
        define_method(name) { |offset = 0| offsets.public_send(comparison, offset).where(self, as_elements(0)) }
        define_method(:"#{name}!") { |offset = 0| store(public_send(name, offset)) }
      end

      private

      # Of each element's diagonal.
      def offsets
        check_matrix
        steps(shape[-1]) - steps(shape[-2], 1)
      end

      def check_matrix = ndim >= 2 || raise(ShapeError, "an array of shape #{shape} is no matrix")

      def matrix_axes(axes)
        check_matrix
        return axis_list(axes || [0, 1]) if axes ? Check.typed(axes, Array).size == 2 : ndim == 2

        raise ArgumentError, "name two axes of the shape #{shape}: `diagonal(0, [-2, -1])` as in Numo, or " \
                             "`diagonal(0, [0, 1])` as in NumPy"
      end
    end
  end
end
