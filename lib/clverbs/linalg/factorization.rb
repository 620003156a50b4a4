# frozen_string_literal: true

require_relative "block"
require_relative "steps"

module OpenCL
  module Linalg
    # Factoring and solving in place, on the device. Each splits its columns into blocks, so that most of the work is in
    # the matrix products between those.
    class Factorization
      # The first half has at most so many columns. A wider one would make little faster products, and more launches.
      WIDEST = 256
      # The columns that are eliminated between two products.
      ELIMINATED = 128

      class << self
        # The lower triangle of the result is Cholesky's factor. Its diagonal has a NaN if there is none.
        def cholesky(matrices) = in_place(matrices.dup) { |steps, block| steps.cholesky(block) }

        # Both triangles in one matrix, where L's diagonal of ones is left out; the row that each has come from; and
        # the row that each was swapped with in its turn.
        def lu(matrices)
          rows = NDArray.arange(matrices.shape[-2], type: :int, context: matrices.context)
          order, pivots = OpenCL.evaluate(*Array.new(2) { rows.broadcast_to(matrices.shape[...-1]) })
          factors = in_place(padded_columns(matrices)) do |steps, block|
            with_blocks(pivots[:rest, :new], order[:rest, :new]) do |*swaps|
              steps.lu(block.transpose.part(0...rows.size, 0..), *swaps.map(&:buffer))
            end
          end
          [factors[:rest, ...rows.size].swapaxes(-2, -1), order, pivots]
        end

        # For stacks of one shape. Only the lower triangle is read.
        def solve_lower(triangles, sides, unit:)
          sides.dup.tap do |solution|
            in_place(triangles.dup) { |steps, triangle| with_blocks(solution) { steps.forward(triangle, _1, unit) } }
          end
        end

        private

        # A copy that lies by columns, each of whole packs.
        def padded_columns(matrices)
          spare = -matrices.shape[-2] % (Steps::PACK_BYTES / Types.size(matrices.element_type))
          columns = matrices.swapaxes(-2, -1)
          spare.zero? ? columns.dup : columns.pad([*[[0, 0]] * (matrices.ndim - 1), [0, spare]])
        end

        def in_place(array) = array.tap { with_blocks(array) { |block| yield new(Steps.new(array)), block } }

        def with_blocks(*arrays)
          yield(*blocks = arrays.map { |array| Block.of(array) }) if arrays.none?(&:empty?)
        ensure
          blocks&.each { |block| block.buffer.release }
        end
      end

      def initialize(steps)
        @steps = steps
      end

      def cholesky(whole)
        factor_below(whole)
        @steps.factor_squares(whole)
      end

      # Of a whole matrix, which lies by columns.
      def lu(whole, *swaps)
        count = [whole.rows, whole.columns].min
        0.step(count - 1, ELIMINATED) do |first|
          last = [first + ELIMINATED, count].min
          first.step(last - 1, @steps.narrow) { |column| @steps.eliminate(whole, column, last, *swaps) }
          update_rest(whole, first...last)
        end
      end

      # Replaces `block` by what the lower triangle turns into it.
      def forward(triangle, block, unit)
        return if block.empty?

        half = first_half(triangle.rows) or return @steps.substitute(triangle, block, unit)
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

      def update_rest(whole, done)
        rest = (done.end..)
        upper = whole.part(done, rest)
        forward(whole.part(done, done), upper, true)
        @steps.subtract_product(whole.part(rest, rest), whole.part(rest, done), upper)
      end

      # Of a block that goes down from the diagonal.
      def factor_below(block)
        half = first_half(block.columns) or return @steps.factor_below(block)
        factor_below(block.part(0.., 0...half))
        rest = block.part(half.., half..)
        done = block.part(half.., 0...half)
        @steps.subtract_product(rest, done, done.part(0...rest.columns, 0..).transpose, hermitian: true)
        factor_below(rest)
      end
    end

    private_constant :Factorization
  end
end
