# frozen_string_literal: true

require_relative "factorization"

module OpenCL
  module Linalg
    # What runs on the device.
    module Solving
      # The logarithms of the largest numbers whose reciprocals are not subnormal.
      SAFE_LOGS = { float: 87, double: 708 }.freeze
      private_constant :SAFE_LOGS

      # The lower triangle whose product with its conjugate transpose is `a`, of which only that triangle is read.
      def cholesky(a)
        lower = Factorization.cholesky(Operands.squares(a, :cholesky))
        Operands.check(diagonals(lower).isnan.any?(-1), "is not positive definite")
        lower.tril
      end

      # A permutation matrix, a lower triangle with ones on its diagonal, and an upper one, whose product is `a`.
      def lu(a)
        factors, order, = Factorization.lu(Operands.matrices(a, :lu))
        *, rows, columns = factors.shape
        count = [rows, columns].min
        places = NDArray.arange(rows, context: order.context)[true, :new]
        ones = NDArray.eye(rows, count, type: factors.element_type, context: order.context)
        [places.eq(order[:rest, :new, true]).cast_to(Types.part(factors.element_type)),
         factors[:rest, ...count].tril(-1) + ones, factors[:rest, ...count, true].triu]
      end

      # The x for which `a.matmul(x)` is `b`, which is a vector or has a column for each right side.
      def solve(a, b)
        Operands.system(a, b, :solve) do |matrices, sides|
          # Beside the matrix, the right sides go through its elimination.
          both, = Factorization.lu(Operands.squares(matrices, :solve).concatenate(sides, axis: -1))
          upper, eliminated = [...sides.shape[-2], sides.shape[-2]..].map { |columns| both[:rest, columns] }
          # The check waits for the device, so it comes after all the launches.
          solve_upper(upper, eliminated, false).tap { check_regular(upper) }
        end
      end

      # The same for the upper triangle of `a`, or the `lower`. With `unit_diagonal:`, the diagonal is taken for ones.
      def solve_triangular(a, b, lower: false, unit_diagonal: false)
        Operands.system(a, b, :solve_triangular) do |triangles, sides|
          Operands.squares(triangles, :solve_triangular)
          check_regular(triangles) unless unit_diagonal
          next solve_upper(triangles, sides, unit_diagonal) unless lower

          Factorization.solve_lower(triangles, sides, unit: unit_diagonal)
        end
      end

      # The inverse. To multiply by it, `solve` is quicker and more accurate.
      def inv(a)
        a = Operands.squares(a, :inv)
        solve(a, NDArray.eye(a.shape.last, type: a.element_type, context: a.context))
      end

      # The determinant. That of a large matrix may well overflow, and `slogdet` does not.
      def det(a)
        pivots, sign = pivots_and_sign(a, :det)
        wide = Operands.widest(pivots)
        logs = wide.abs.log
        # Large and small pivots may leave the type's range on the way to a product that is within it.
        is_safe = logs.abs.sum(-1) < SAFE_LOGS[logs.element_type]
        product = is_safe.where(wide.prod(-1), phases(wide).prod(-1) * logs.sum(-1).exp)
        (product * sign).cast_to(pivots.element_type).extract
      end

      # The determinant's sign, or for complex numbers its phase, and the logarithm of its magnitude.
      def slogdet(a)
        pivots, sign = pivots_and_sign(a, :slogdet)
        [phases(pivots).prod(-1) * sign, pivots.abs.log.sum(-1)].map(&:extract)
      end

      private

      def diagonals(matrices) = matrices.diagonal(0, [-2, -1])
      def phases(numbers) = numbers.complex? ? numbers.eq(0).where(0, numbers / numbers.abs) : numbers.sign
      def check_regular(triangles) = Operands.check(diagonals(triangles).eq(0).any?(-1), "is singular")

      # Turned upside down, an upper triangle is a lower one.
      def solve_upper(triangles, sides, unit)
        Factorization.solve_lower(triangles.flip(-2, -1), sides.flip(-2), unit:).flip(-2).dup
      end

      def pivots_and_sign(a, name)
        factors, _, swaps = Factorization.lu(Operands.squares(a, name))
        count = swaps.ne(NDArray.arange(swaps.shape.last, context: swaps.context)).sum(-1)
        [diagonals(factors), (1 - (count % 2 * 2)).cast_to(:char)]
      end
    end
  end
end
