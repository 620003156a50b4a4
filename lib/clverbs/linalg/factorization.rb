# frozen_string_literal: true

require_relative "block"
require_relative "steps"

module OpenCL
  module Linalg
    # Factoring and solving in place, on the device. Each splits its columns in two, so that most of the work is in the
    # matrix products between the halves.
    class Factorization
      # The first half has at most so many columns. A wider one would make little faster products, and more launches.
      WIDEST = 256

      class << self
        # The lower triangle of the result is Cholesky's factor. Its diagonal has a NaN if there is none.
        def cholesky(matrices) = in_place(matrices.dup) { |steps, block| steps.cholesky(block) }

        # Both triangles in one matrix, where L's diagonal of ones is left out; the row that each has come from; and
        # the row that each was swapped with in its turn.
        def lu(matrices)
          rows = NDArray.arange(matrices.shape[-2], type: :int, context: matrices.context)
          order, pivots = OpenCL.evaluate(*Array.new(2) { rows.broadcast_to(matrices.shape[...-1]) })
          factors = in_place(matrices.swapaxes(-2, -1).dup) { |steps, block| steps.lu(block.transpose, pivots, order) }
          [factors.swapaxes(-2, -1), order, pivots]
        end

        # For stacks of one shape. Only the lower triangle is read.
        def solve_lower(triangles, sides, unit:)
          sides.dup.tap do |solution|
            in_place(triangles.dup) { |steps, triangle| with_block(solution) { steps.forward(triangle, _1, unit) } }
          end
        end

        private

        def in_place(array) = array.tap { with_block(array) { |block| yield new(Steps.new(array)), block } }

        def with_block(array)
          yield block = Block.of(array) unless array.empty?
        ensure
          block&.buffer&.release
        end
      end

      def initialize(steps)
        @steps = steps
      end

      # Of a block that goes down from the diagonal.
      def cholesky(block)
        half = first_half(block.columns) or return factor_panel(block)
        cholesky(block.part(0.., 0...half))
        rest = block.part(half.., half..)
        done = block.part(half.., 0...half)
        @steps.subtract_product(rest, done, done.part(0...rest.columns, 0..).transpose, hermitian: true)
        cholesky(rest)
      end

      # Of a whole matrix, which lies by columns.
      def lu(whole, *swaps)
        count = [whole.rows, whole.columns].min
        eliminate(whole, 0, count, swaps)
        forward(whole.part(0...count, 0...count), whole.part(0...count, count..), true)
      end

      # Replaces `block` by what the lower triangle turns into it.
      def forward(triangle, block, unit)
        return if block.empty?

        half = first_half(triangle.rows) or return @steps.substitute(triangle, block, unit:)
        upper, lower = [0...half, half..].map { |rows| block.part(rows, 0..) }
        forward(triangle.part(0...half, 0...half), upper, unit)
        @steps.subtract_product(lower, triangle.part(half.., 0...half), upper)
        forward(triangle.part(half.., half..), lower, unit)
      end

      private

      # Nil for what one step takes.
      def first_half(count)
        [Engine.ceil_div(count, 2 * @steps.panel) * @steps.panel, WIDEST].min if count > @steps.panel
      end

      def factor_panel(block)
        square = block.part(0...block.columns, 0..)
        @steps.factor_square(square)
        @steps.substitute(square, block.part(block.columns.., 0..).transpose, conjugate: true)
      end

      def eliminate(whole, first, last, swaps)
        half = first_half(last - first) or return @steps.eliminate(whole, first, last - first, *swaps)
        middle = first + half
        eliminate(whole, first, middle, swaps)
        upper = whole.part(first...middle, middle...last)
        forward(whole.part(first...middle, first...middle), upper, true)
        @steps.subtract_product(whole.part(middle.., middle...last), whole.part(middle.., first...middle), upper)
        eliminate(whole, middle, last, swaps)
      end
    end

    private_constant :Factorization
  end
end
