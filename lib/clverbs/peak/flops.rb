# frozen_string_literal: true

module Clverbs
  class Peak
    # Multiply-adds that touch no memory.
    class Flops
      CHAINS = 8
      STEPS = 32

      def initialize(bench, type)
        @bench = bench
        @type = type
        device = bench.device
        @lanes = device.cpu? ? device.public_send(:"native_vector_width_#{type}").clamp(1, 16) : 1
        @items, @rounds = device.cpu? ? [device.max_compute_units * 1024, 64] : [device.max_compute_units * 16_384, 128]
      end

      def rate
        program = @bench.build(:flops, REAL: @type, VECTOR: "#{@type}#{@lanes if @lanes > 1}", CHAINS:, STEPS:)
        # The first half holds zeroes to start from, and the second takes the results.
        counts = @bench.hold(@bench.context.buffer(count: 2 * @items * @lanes, type: @type))
        seconds = @bench.time { program[:count].call(@bench.queue, [@items], counts, 1, 1, @rounds) }
        steps = @rounds * STEPS * CHAINS
        expected = [steps].pack(@type == :float ? "f" : "d") * (@items * @lanes)
        @bench.check("the #{@type} kernel", counts.read(offset: counts.size / 2) == expected)
        2.0 * steps * @lanes * @items / seconds / 1e9
      end
    end
    private_constant :Flops
  end
end
