# frozen_string_literal: true

module OpenCL
  class NDArray
    # The tuned kernels for matrix products, and the choice among them.
    class ProductKernel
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

      # From the fastest, if the product fills it. Only the last runs on every device. `update` is the kernels' macro.
      def self.all(engine, type, update: 0)
        engine.cached([self, type, update]) do
          [*(TILES if engine.gpu?), nil].map { |tile| new(engine, type, tile, update) }
        end
      end

      # Without a `tile`, it is shaped for a CPU.
      def initialize(engine, type, tile, update)
        @engine = engine
        @tile = tile
        # The low bits of a product do not depend on signs, so one kernel serves both kinds of integer.
        stored = Types.float?(type) ? type : Types::UNSIGNED.fetch(Types.size(type))
        # C would multiply narrower integers as signed ints, whose overflow is undefined.
        @sum = Types.size(type) < 4 ? :uint : stored
        @macros = { T: stored, SUM: @sum, REAL: Types.float?(type) ? 1 : 0, UPDATE: update }
        @height, @width = tile ? [tile.edge] * 2 : [STRIP_HEIGHT, STRIP_BYTES / Types.size(@sum)]
      end

      # Whether so many products of m by n fill its pieces, and give every compute unit one.
      def filled_by?(matrices, m, n)
        suits_device = @engine.gpu? == !@tile.nil?
        suits_device && [m, n].min >= @width && pieces(matrices, m, n) >= @engine.compute_units
      end

      # Whether the device runs it, which takes a build.
      def runs?
        return true unless @tile
        return false if @tile.items > @engine.group_size || @tile.local_bytes > @engine.local_memory

        @engine.cached([:runs, self]) { @engine.runs?(program, @tile.items) }
      end

      # The `rest` are the parameters in kernels/matmul.cl from `stack` on.
      def launch(product, (matrices, m, n, k), *rest)
        @kernel ||= program[:multiply]
        @engine.launch(@kernel, pieces(matrices, m, n), @tile ? @tile.items : 1, product, m, n, k, matrices, *rest)
      end

      private

      def pieces(matrices, m, n) = matrices * Engine.ceil_div(m, @height) * Engine.ceil_div(n, @width)

      def program
        return @engine.program(%i[matmul matmul_cpu], { **@macros, WIDTH: @width, HEIGHT: @height }) unless @tile

        shape = { SIDE: @tile.side, SPAN: @tile.span, DEPTH: SLAB_BYTES / Types.size(@sum) }
        @engine.program(%i[matmul matmul_gpu], { **@macros, **shape })
      end
    end

    private_constant :ProductKernel
  end
end
