# frozen_string_literal: true

module OpenCL
  class NDArray
    # One product of stacks of matrices, none of them empty: it chooses a kernel, and enqueues it.
    class MatrixProduct
      # A dense stack in a buffer, whose matrices lie by rows or, if `transposed`, by columns.
      Operand = ::Struct.new(:buffer, :shape, :transposed) do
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

      # From the fastest, given enough work, to the one that spreads a small product widest.
      TILES = [Tile.new(16, 8), Tile.new(8, 8), Tile.new(8, 4)].freeze
      # A slab's extent along k.
      SLAB_BYTES = 64
      # The strip of kernels/matmul_cpu.cl.
      STRIP_BYTES = 64
      STRIP_HEIGHT = 96
      # Up to this many elements in each matrix of the product, nearly all of a tile or a strip would be padding.
      TINY = 64

      # `stack` is what the operands' stacks broadcast to.
      def initialize(engine, type, stack, left, right)
        @engine = engine
        @type = type
        @stack = stack
        @left = left
        @right = right
        join_rows if right.stack.all?(1) && !left.transposed
      end

      # A new buffer from the pool, with the product in row-major order.
      def enqueue
        product = engine.allocate(matrices * m * n, type)
        kernel, groups, items = plan
        engine.launch(kernel, groups, items, product, *arguments)
        product
      end

      private

      attr_reader :engine, :type, :stack, :left, :right

      def m = left.rows
      def n = right.columns
      def k = left.columns
      def matrices = Shapes.count(stack)

      # A stack of matrices times one matrix is one tall product.
      def join_rows
        @left = Operand.new(left.buffer, [matrices * m, k], false)
        @stack = []
      end

      def program(name, **tuning)
        engine.program([:matmul, name], { T: stored_type, SUM: sum_type, REAL: Types.float?(type) ? 1 : 0, **tuning })
      end

      def arguments
        [m, n, k, matrices, pad_to_eight(stack.reverse),
         left.buffer, left.row_stride, left.column_stride, pad_to_eight(left.stack_strides),
         right.buffer, right.column_stride, right.row_stride, pad_to_eight(right.stack_strides)]
      end

      def pad_to_eight(values) = Array.new(8) { |i| values.fetch(i, 0) }

      # The low bits of a product do not depend on signs, so one kernel serves both kinds of integer.
      def stored_type = Types.float?(type) ? type : Types::UNSIGNED.fetch(Types.size(type))

      # C would multiply narrower integers as signed ints, whose overflow is undefined.
      def sum_type = Types.size(type) < 4 ? :uint : stored_type

      # The kernel, the number of work-groups, and the work-items in each.
      def plan = (m * n > TINY && (engine.gpu? ? tile_plan : strip_plan)) || direct_plan

      def direct_plan
        kernel = program(:matmul_direct)[:multiply]
        group = engine.group_for(kernel)
        [kernel, Engine.ceil_div(matrices * m * n, group), group]
      end

      def strip_plan
        width = STRIP_BYTES / Types.size(sum_type)
        [program(:matmul_cpu, WIDTH: width, HEIGHT: STRIP_HEIGHT)[:multiply], pieces(STRIP_HEIGHT, width), 1]
      end

      # For the largest tile that the matrices fill, of which every compute unit gets one, and that the device runs.
      def tile_plan
        tiles = TILES.select { |tile| tile.equal?(TILES.last) || fills_device?(tile) }
        tile = tiles.find { |candidate| tiled_kernel(candidate) } or return
        [tiled_kernel(tile), pieces(tile.edge, tile.edge), tile.items]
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
