# frozen_string_literal: true

module OpenCL
  class NDArray
    # Sorts rows that fit in local memory with a sorting network, and gives just what RadixSort would.
    class NetworkSort
      # The network's work for each key grows with the row, and a radix sort's does not.
      LONGEST_ROW = 4096
      # How many keys a work-item holds in registers. A CPU holds a vector for each, and has only sixteen.
      GPU_ITEMS = 16
      CPU_ITEMS = 8
      VECTOR_BYTES = 32
      # A GPU's work-groups are no larger unless a row needs it, since small ones wait less at a barrier.
      GPU_GROUP = 128
      # About as many keys as take a CPU much longer to sort than to hand out.
      CPU_SPAN = 1 << 12

      def initialize(engine, type, indexed:)
        @engine = engine
        @type = type
        @indexed = indexed
        @size = Types.size(type)
        # The network sorts codes, in which a position needs room beside the key.
        @code = @size == 8 || (indexed && @size == 4) ? :long : :int
        @result = indexed ? :long : type
      end

      # Whether rows of this length are short enough for the network, on this device.
      def takes?(length)
        engine.gpu? ? length <= LONGEST_ROW && !by_groups(padded(length)).nil? : length <= longest_by_items
      end

      # A new pool buffer with the sorted keys, or their :long positions, for `count` keys in rows of `length`.
      def call(keys, count, length)
        earlier = pass(keys, nil, count, length) if by_halves?
        pass(keys, earlier, count, length)
      ensure
        earlier&.release
      end

      private

      attr_reader :engine

      def by_halves? = @indexed && @size == 8
      def lanes = VECTOR_BYTES / Types.size(@code)
      def padded(length) = 1 << (length - 1).bit_length

      def pass(keys, earlier, count, length)
        engine.allocate(count, @result).tap do |result|
          arguments = [count, length, keys, earlier, result]
          engine.gpu? ? launch_groups(*arguments) : launch_spans(*arguments)
        end
      end

      def launch_groups(count, length, *buffers)
        group, program = by_groups(padded(length))
        span = group * GPU_ITEMS / padded(length) * length
        engine.launch(program[:sort_rows], Engine.ceil_div(count, span), group, count, length, *buffers)
      end

      def launch_spans(count, length, *buffers)
        span = Engine.ceil_div(CPU_SPAN, lanes * length) * lanes * length
        engine.launch(by_items[:sort_rows], Engine.ceil_div(count, span), 1, count, length, span, *buffers)
      end

      # The size of a work-group and its program, or nil if the device runs no group that holds a whole row.
      def by_groups(padded)
        engine.cached([self, padded]) do
          group_sizes(padded).lazy.map { |group| [group, build_for_groups(group, padded)] }
                             .find { |group, program| engine.runs?(program, group) }
        end
      end

      # Largest first. Those whose tile is sure not to fit are left out, since some compilers would refuse them.
      def group_sizes(padded)
        least = Engine.ceil_div(padded, GPU_ITEMS)
        fitting = engine.local_memory / ((GPU_ITEMS + 1) * Types.size(@code))
        most = [[least, GPU_GROUP].max, engine.group_size, fitting].min
        Enumerator.produce(least) { |group| 2 * group }.take_while { |group| group <= most }.reverse
      end

      def build_for_groups(group, padded)
        build(:network_by_groups, LANES: 1, ITEMS: GPU_ITEMS, GROUP: group, PADDED: padded)
      end

      # A power of two, whose tile leaves the driver half of the local memory.
      def longest_by_items
        fitting = engine.local_memory / (2 * VECTOR_BYTES)
        fitting < CPU_ITEMS ? 0 : [1 << (fitting.bit_length - 1), LONGEST_ROW].min
      end

      def by_items
        @by_items ||= build(:network_by_items, LANES: lanes, ITEMS: CPU_ITEMS, LONGEST: longest_by_items)
      end

      def build(source, **shape)
        flags = { FLOATING: Types.float?(@type), INDEXED: @indexed, BY_HALVES: by_halves? }
        bits = Types.float?(@type) ? Types::SIGNED.fetch(@size) : @type
        engine.program([:network, source], { KEY: @type, BITS: bits, CODE: @code, RESULT: @result,
                                             POSITIONS: LONGEST_ROW, **shape,
                                             **flags.transform_values { |flag| flag ? 1 : 0 } })
      end
    end

    private_constant :NetworkSort
  end
end
