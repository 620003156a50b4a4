# frozen_string_literal: true

require_relative "error_log"
require_relative "launch"

module Clverbs
  class Burn
    # The memory that is tested, and the launches that write a pattern over it and check it.
    class Patterns
      # The vectors of each work-item. A GPU's are 16 bytes, and a CPU's a cache line.
      VECTORS = 8
      GPU_LANES = 4
      CPU_LANES = 16
      # A launch covers a buffer, and must be long beside the gap before the next but short enough to stop soon.
      GPU_BUFFER = 2 << 30
      CPU_BUFFER = 128 << 20
      # Every size is a multiple of this, and so of what a work-group covers.
      GRANULE = 1 << 20
      WORD = 4

      attr_reader :bytes

      def initialize(context, bytes)
        @context = context
        device = context.devices.first
        @bytes = whole_granules(bytes)
        @largest = whole_granules([device.cpu? ? CPU_BUFFER : GPU_BUFFER, device.max_mem_alloc_size].min)
        @lanes = device.cpu? ? CPU_LANES : GPU_LANES
        program = ErrorLog.build(context, :patterns, @lanes, VECTORS:, LANE_NUMBERS: [*0...@lanes].join(","))
        @writer, @checker = %i[write_pattern check_pattern].map { |name| program[name] }
        @group = Launch.group_for(device, @writer, @checker)
        @log = ErrorLog.new(context, :memory) { |position| { offset: position * WORD } }
        @buffers = {}
      end

      def allocate
        (0...bytes).step(@largest) do |offset|
          @buffers[offset] = @context.create_buffer([@largest, bytes - offset].min)
        end
      end

      def writes(pass) = launches(@writer, pass, nil)
      def checks(pass) = launches(@checker, pass, @log)
      def release = @buffers.each_value(&:release).clear

      private

      def whole_granules(bytes) = [(bytes / GRANULE).floor, 1].max * GRANULE

      def launches(kernel, pass, log)
        @buffers.map do |offset, buffer|
          Launch.new(kernel:, items: buffer.size / (WORD * @lanes * VECTORS), group: @group,
                     arguments: [buffer, offset / WORD, pass], work: buffer.size, log:)
        end
      end
    end
    private_constant :Patterns
  end
end
