# frozen_string_literal: true

require_relative "error_log"
require_relative "launch"
require_relative "problems"

module Clverbs
  class Burn
    # Launches of multiply-adds that touch no memory, each of whose results is compared with the host's.
    class Arithmetic
      # The steps in one round of the kernel's loop: a multiple of the number of factors.
      UNROLLED = 32
      # Work-items for each compute unit.
      GPU_ITEMS = 16_384
      CPU_ITEMS = 512

      def initialize(context)
        device = context.devices.first
        @lanes = device.cpu? ? device.native_vector_width_float.clamp(1, 16) : 1
        @items = device.max_compute_units * (device.cpu? ? CPU_ITEMS : GPU_ITEMS)
        @kernel = build(context)[:solve]
        @group = Launch.group_for(device, @kernel)
        @log = ErrorLog.new(context, :arithmetic) { |position| { work_item: position / @lanes } }
        problems = Problems.new
        @tables = [problems.starts, problems.answers].map { |rows| context.buffer(rows.flatten.pack("f*")) }
        @shift = 0
      end

      # Each launch hands the problems on by one, so that every unit meets them all.
      def launch(pass)
        @shift = (@shift + 1) % Problems::COUNT
        arguments = [*@tables, Problems::FACTORS, -1, Problems::MIRROR, Problems::STEPS / UNROLLED, @shift, pass]
        work = 2 * (Problems::FACTORS.size + 1) * Problems::STEPS * @lanes * @items
        Launch.new(kernel: @kernel, items: @items, group: @group, arguments:, work:, log: @log)
      end

      private

      def build(context)
        width = (@lanes if @lanes > 1)
        ErrorLog.build(context, :arithmetic, @lanes, REALS: "float#{width}", AS_WORDS: "as_uint#{width}",
                                                     PROBLEMS: Problems::COUNT, CHAINS: Problems::FACTORS.size,
                                                     STEPS: UNROLLED)
      end
    end
    private_constant :Arithmetic
  end
end
