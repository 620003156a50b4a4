# frozen_string_literal: true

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

      # A shape for kernels/matmul_gpu.cl.
      Tile = ::Struct.new(:side, :span) do
        def items = side * side
        def edge = side * span
        def local_bytes = 4 * (edge + 4) * SLAB_BYTES
      end

      # The larger is the faster, given enough work.
      TILES = [Tile.new(16, 8), Tile.new(8, 8)].freeze
      # A slab's extent along k.
      SLAB_BYTES = 64
      # The strip of kernels/matmul_cpu.cl.
      STRIP_BYTES = 64
      STRIP_HEIGHT = 96
      # With fewer terms to a sum, moving the result takes longer than making it.
      SHORTEST_SUM = 32
      # With fewer sums for each of a GPU's compute units, no tile fills it. Small products so are spared the search.
      FEWEST_PER_UNIT = (TILES.last.edge**2) / 4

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
        @kernel, @piece, @items = engine.gpu? ? tile_plan : strip_plan
        self if @kernel
      end

      # A new buffer from the pool, with the product in row-major order.
      def enqueue(left, right)
        left = join_rows(left) if right.stack.all?(1) && left.stack == stack && !left.transposed
        OpenCL.evaluate(left.array, right.array)
        engine.allocate(matrices * m * n, type).tap do |product|
          engine.launch(@kernel, pieces(*@piece), @items, product, *arguments(left, right))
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

      def program(name, **tuning)
        engine.program([:matmul, name], { T: stored_type, SUM: sum_type, REAL: Types.float?(type) ? 1 : 0, **tuning })
      end

      def arguments(left, right)
        [m, n, left.columns, matrices, pad_to_eight(stack.reverse),
         left.array, left.row_stride, left.column_stride, pad_to_eight(left.stack_strides),
         right.array, right.column_stride, right.row_stride, pad_to_eight(right.stack_strides)]
      end

      def pad_to_eight(values) = Array.new(8) { |i| values.fetch(i, 0) }

      # The low bits of a product do not depend on signs, so one kernel serves both kinds of integer.
      def stored_type = Types.float?(type) ? type : Types::UNSIGNED.fetch(Types.size(type))

      # C would multiply narrower integers as signed ints, whose overflow is undefined.
      def sum_type = Types.size(type) < 4 ? :uint : stored_type

      # A plan is the kernel, the rows and columns that one work-group makes, and the work-items in that.
      def strip_plan
        width = STRIP_BYTES / Types.size(sum_type)
        return unless [m, n].min >= width && pieces(STRIP_HEIGHT, width) >= engine.compute_units

        [program(:matmul_cpu, WIDTH: width, HEIGHT: STRIP_HEIGHT)[:multiply], [STRIP_HEIGHT, width], 1]
      end

      # For the largest tile that the matrices fill, of which every compute unit gets one, and that the device runs.
      def tile_plan
        tile = TILES.find { |candidate| fills_device?(candidate) && tiled_kernel(candidate) } or return
        [tiled_kernel(tile), [tile.edge, tile.edge], tile.items]
      end

      def fills_device?(tile) = tile.edge <= [m, n].min && pieces(tile.edge, tile.edge) >= engine.compute_units

      def tiled_kernel(tile)
        return if tile.items > engine.group_size || tile.local_bytes > engine.local_memory

        built = program(:matmul_gpu, SIDE: tile.side, SPAN: tile.span, DEPTH: SLAB_BYTES / Types.size(sum_type))
        built[:multiply] if engine.cached([:runs, tile, type]) { engine.runs?(built, tile.items) }
      end

      def pieces(height, width) = matrices * Engine.ceil_div(m, height) * Engine.ceil_div(n, width)
    end

    private_constant :MatrixProduct
  end
end
