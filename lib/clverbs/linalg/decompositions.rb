# frozen_string_literal: true

module OpenCL
  module Linalg
    # What LAPACK computes, on the host and in doubles. Results have the input's precision.
    module Decompositions
      # A matrix with orthonormal columns and an upper triangle, whose product is `a`. With `mode: :complete`, the first
      # is square.
      def qr(a, mode: :reduced)
        Check.known("mode", mode, %i[reduced complete])
        a = Operands.matrices(a, :qr)
        *, rows, columns = a.shape
        count = mode == :complete ? rows : [rows, columns].min
        q, r = on_host(:qr, a, count, [[rows, count], [rows, columns]])
        [q, r[:rest, ...count, true].triu]
      end

      # `u`, the singular values from the largest, and `vh`, such that `(u * s).matmul(vh)` is `a`. That needs
      # `full_matrices: false` unless `a` is square: by default, `u` and `vh` are.
      def svd(a, full_matrices: true)
        a = Operands.matrices(a, :svd)
        *, rows, columns = a.shape
        count = [rows, columns].min
        left, right = full_matrices ? [rows, columns] : [count, count]
        on_host(:svd, a, full_matrices ? 2 : 1, [[rows, left], [count], [right, columns]])
      end

      # The singular values alone.
      def svdvals(a)
        a = Operands.matrices(a, :svdvals)
        on_host(:svd, a, 0, [nil, [a.shape.last(2).min], nil])[1]
      end

      # The eigenvalues of a symmetric or Hermitian matrix from the least, and a matrix whose columns are their
      # eigenvectors. Only the lower triangle is read.
      def eigh(a) = Operands.squares(a, :eigh).then { on_host(:eigh, _1.tril, 1, [[_1.shape.last], _1.shape.last(2)]) }

      # Those eigenvalues alone.
      def eigvalsh(a) = Operands.squares(a, :eigvalsh).then { on_host(:eigh, _1.tril, 0, [[_1.shape.last], nil]).first }

      # The shortest x that brings `a.matmul(x)` nearest to `b`. A singular value below `rcond` times the largest counts
      # as 0. By default that is a double's epsilon times the longer side.
      def lstsq(a, b, rcond: nil)
        Operands.system(a, b, :lstsq) do |matrices, sides|
          u, values, vh = svd(Operands.widest(matrices), full_matrices: false)
          rcond ||= matrices.shape.last(2).max * (2.0**(1 - Types::DIGITS[values.element_type]))
          weights = (values > values[:rest, ...1] * [rcond, 0].max).where(1 / values, 0)
          adjoint(vh).matmul(weights[:rest, :new] * adjoint(u).matmul(sides)).cast_to(sides.element_type)
        end
      end

      private

      def adjoint(matrices) = matrices.swapaxes(-2, -1).conj

      # A result has two sizes for a matrix, or one for a vector of reals, or nil if the routine leaves it out.
      def on_host(routine, a, option, results)
        Operands.check((~a.isfinite).any?(-2, -1), "has a NaN or an infinity")
        *stack, rows, columns = a.shape
        kind = [Types.size(Types.part(a.element_type)), a.complex?]
        packed = Lapack.run(routine, a.swapaxes(-2, -1).to_binary, [stack.reduce(1, :*), rows, columns], kind, option)
        results.zip(packed).map { |sizes, bytes| sizes && uploaded(bytes, stack, sizes, a) }
      end

      # LAPACK's matrices lie by columns.
      def uploaded(bytes, stack, sizes, like)
        type = sizes.size == 1 ? Types.part(like.element_type) : like.element_type
        array = OpenCL.array(bytes, type:, shape: stack + sizes.reverse, context: like.context)
        sizes.size == 1 ? array : array.swapaxes(-2, -1).dup
      end
    end
  end
end
