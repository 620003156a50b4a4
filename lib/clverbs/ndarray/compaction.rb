# frozen_string_literal: true

module OpenCL
  class NDArray
    # Selection by a mask, with the kernels in kernels/compact.cl.
    module Compaction
      # The places that a work-item has on a GPU, and on a CPU, where a work-group has only one.
      GPU_ITEMS = 16
      CPU_ITEMS = 8192
      private_constant :GPU_ITEMS, :CPU_ITEMS

      protected

      # Of a mask: a vector of the `elements`, which have its shape, where it is set; or else of those flat positions.
      def compact(elements = nil)
        type = elements ? elements.element_type : :long
        return NDArray.zeros(0, type:, context:) if empty?

        mask = dense
        group, program = compaction_program(Types.moved(type))
        ends = mask.tile_counts(group, program).cumsum.evaluate
        count = ends.along(0, -1).to_a
        kept = engine.allocate(count, Types.stored(type))
        engine.launch(program[:keep_set], ends.size, group, mask, size, ends, elements&.dense, kept)
        wrap(kept, [count], type)
      end

      def tile_counts(group, program)
        tiles = Engine.ceil_div(size, group * compaction_items)
        counts = engine.allocate(tiles, :long)
        engine.launch(program[:count_set], tiles, group, self, size, counts)
        wrap(counts, [tiles], :long)
      end

      private

      def compaction_items = engine.gpu? ? GPU_ITEMS : CPU_ITEMS

      def compaction_program(type)
        engine.cached([:compact, type]) do
          engine.fit(engine.gpu? ? engine.group_size : 1) do |group|
            engine.program(%i[group_scan compact], { T: type, GROUP: group, ITEMS: compaction_items, SCANNED: :uint,
                                                     NEUTRAL: 0, "combine_(a, b)": "((a) + (b))" })
          end
        end
      end
    end

    private_constant :Compaction
  end
end
