# frozen_string_literal: true

module Clverbs
  class Peak
    # Sums a buffer that is far larger than any cache.
    class Bandwidth
      LOADS = 16
      # Odd, so that the words differ and nothing can compress them.
      MULTIPLIER = 2_654_435_761

      def initialize(bench)
        @bench = bench
        is_cpu = bench.device.cpu?
        @bytes = bench.room(is_cpu ? 512 << 20 : 2 << 30)
        @lanes = is_cpu ? 16 : 4
        @program = bench.build(:bandwidth, VECTOR: "uint#{@lanes}", LOADS:, MULTIPLIER: "#{MULTIPLIER}u")
        # A CPU runs a group's items one after another, so there each gets a stretch of memory to itself.
        @group = is_cpu ? 1 : 1 << ([@program[:gather].work_group_size(bench.device), 256].min.bit_length - 1)
      end

      def rate
        items = @bytes / 4 / @lanes / LOADS
        words, sums = [@bytes / 4, items].map { |count| @bench.hold(@bench.context.buffer(count:, type: :uint)) }
        @program.pattern(@bench.queue, @bytes / 4, words)
        seconds = @bench.time { @program.gather(@bench.queue, items, words, sums, local_work_size: [@group]) }
        @bench.check("the bandwidth kernel", [0, items / 3, items - 1].all? { right?(sums, _1) })
        (words.size + sums.size) / seconds / 1e9
      end

      private

      def right?(sums, item)
        group, place = item.divmod(@group)
        vectors = Array.new(LOADS) { |load| (((group * LOADS) + load) * @group) + place }
        expected = vectors.sum { |vector| ((vector * @lanes)...((vector + 1) * @lanes)).sum } * MULTIPLIER
        sums.read(offset: item * 4, size: 4) == [expected].pack("L")
      end
    end
    private_constant :Bandwidth
  end
end
