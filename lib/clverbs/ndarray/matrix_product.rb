# frozen_string_literal: true

require_relative "product_kernel"

module OpenCL
  class NDArray
    # A product of stacks of matrices that is large enough for a tuned kernel.
    class MatrixProduct
      # A dense stack, whose matrices lie by rows or, if `transposed`, by columns.
      Operand = ::Struct.new(:array, :shape, :transposed) do
        def rows = shape[-2]
        def columns = shape[-1]
        def stack = shape[...-2]
        def row_stride = transposed ? 1 : columns
        def column_stride = transposed ? rows : 1

        # From the innermost axis; 0 along one that is broadcast.
        def stack_strides
          stride = rows * columns
          stack.reverse.map { |extent| extent == 1 ? 0 : stride.tap { stride *= extent } }
        end
      end

      # With fewer terms to a sum, moving the result takes longer than making it.
      SHORTEST_SUM = 32
      # With fewer sums for each of a GPU's compute units, no tile fills it. Small products so are spared the search.
      FEWEST_PER_UNIT = (ProductKernel::TILES.last.edge**2) / 4

      # Nil unless a tuned kernel suits a `result` of this shape, whose sums have `terms` terms.
      def self.for(engine, type, result, terms)
        return if terms < SHORTEST_SUM || (engine.gpu? && result.inject(:*) < engine.compute_units * FEWEST_PER_UNIT)

        new(engine, type, result).tuned
      end

      def initialize(engine, type, result)
        @engine = engine
        @type = type
        *@stack, @m, @n = result
      end

      # Chooses the kernel, or gives nil.
      def tuned
        @kernel = ProductKernel.all(engine, type).find { |kernel| kernel.filled_by?(matrices, m, n) && kernel.runs? }
        self if @kernel
      end

      # A new buffer from the pool, with the product in row-major order.
      def enqueue(left, right)
        left = join_rows(left) if right.stack.all?(1) && left.stack == stack && !left.transposed
        OpenCL.evaluate(left.array, right.array)
        engine.allocate(matrices * m * n, type).tap do |product|
          @kernel.launch(product, [matrices, m, n, left.columns], *arguments(left, right))
        end
      end

      private

      attr_reader :engine, :type, :stack, :m, :n

      def matrices = Shapes.count(stack)

      # A stack of matrices times one matrix is one tall product.
      def join_rows(left)
        @m *= matrices
        @stack = []
        Operand.new(left.array, [m, left.columns], false)
      end

      def arguments(left, right)
        [pad_to_eight(stack.reverse),
         left.array, left.row_stride, left.column_stride, pad_to_eight(left.stack_strides),
         right.array, right.column_stride, right.row_stride, pad_to_eight(right.stack_strides)]
      end

      def pad_to_eight(values) = Array.new(8) { |i| values.fetch(i, 0) }
    end

    private_constant :MatrixProduct
  end
end
