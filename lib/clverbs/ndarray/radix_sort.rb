# frozen_string_literal: true

require_relative "network_sort"

module OpenCL
  class NDArray
    # Sorts the rows of a buffer of one type on one engine, stably, and gives the keys or else where each came from.
    # Short rows go to a NetworkSort, since counting their digits would cost more than sorting them.
    class RadixSort
      DIGITS = 256
      # A tile is as large as this, or as the local memory that the counters and offsets leave.
      TILE_BYTES = 24 << 10
      COUNTER_BYTES = 18 << 10
      # The keys that a work-item has registers for.
      MOST_ITEMS = 24
      # A span that takes a CPU much longer to walk than to hand out, and whose counts are few beside its keys.
      CPU_SPAN = 1 << 16

      def self.of(engine, type, indexed:) = engine.cached([self, type, indexed]) { new(engine, type, indexed:) }

      def initialize(engine, type, indexed:)
        @engine = engine
        @type = type
        @indexed = indexed
        @size = Types.size(type)
        @network = NetworkSort.new(engine, type, indexed:)
      end

      # A new pool buffer with the sorted keys, or their :long positions, for `count` keys in rows of `length`.
      def call(keys, count, length)
        return @network.call(keys, count, length) if @network.takes?(length)

        prepare unless @program
        sorted, indices = (0...@size).reduce([keys, nil]) do |sources, byte|
          sort_by_byte(byte, sources, count, length)
        ensure
          sources.compact.each(&:release) if byte.positive?
        end
        indices || sorted
      end

      private

      attr_reader :engine

      # Not before a long row needs it, since a build is slow.
      def prepare
        @group, program = engine.fit(engine.group_size) { |group| build_for_groups(group) } if by_groups?
        @program = program || build(%i[sort sort_by_items])
      end

      def by_groups? = engine.gpu? && engine.local_memory >= COUNTER_BYTES + (TILE_BYTES / 2)

      # How many of a tile's keys a work-item has.
      def items_each(group)
        bytes = [TILE_BYTES, engine.local_memory - COUNTER_BYTES].min
        (bytes / (group * (@indexed ? @size + 2 : @size))).clamp(1, MOST_ITEMS)
      end

      def build_for_groups(group)
        build(%i[sort group_scan sort_by_groups], GROUP: group, ITEMS: items_each(group), SCANNED: :uint, NEUTRAL: 0,
                                                  "combine_(a, b)": "((a) + (b))")
      end

      def build(sources, **shape)
        flags = { SIGNED: !@type.start_with?("u"), FLOATING: Types.float?(@type), INDEXED: @indexed }
        engine.program(sources, { KEY: @type, BITS: Types::UNSIGNED.fetch(@size), **shape,
                                  **flags.transform_values { |flag| flag ? 1 : 0 } })
      end

      # Takes and gives keys and indices. The first pass has no indices to read, and the last needs only one of the two.
      def sort_by_byte(byte, sources, count, length)
        parts = Engine.ceil_div(length, span)
        spans = count / length * parts
        starts = engine.allocate(spans * DIGITS, :ulong)
        launch(:count_digits, spans, length, parts, span, 8 * byte, sources.first, starts)
        counts_to_starts.call(starts, count: spans * DIGITS, segment: parts * DIGITS)
        targets_for(byte, count).tap do |targets|
          launch(:move_keys, spans, length, parts, span, 8 * byte, starts, *sources, *targets)
        end
      ensure
        starts&.release
      end

      def targets_for(byte, count)
        needs_keys = !@indexed || byte < @size - 1
        [(engine.allocate(count, @type) if needs_keys), (engine.allocate(count, :long) if @indexed)]
      end

      def span = @group ? @group * items_each(@group) : CPU_SPAN

      def counts_to_starts
        engine.cached(:counts_to_starts) do
          ScanKernel.new(type: :ulong, arguments: "ulong *counts", input: "counts[i]", output: "counts[i] = prev_item",
                         context: engine.context)
        end
      end

      # A work-group takes each span, or else a single work-item does.
      def launch(name, spans, *arguments) = engine.launch(@program[name], spans, @group || 1, *arguments)
    end

    private_constant :RadixSort
  end
end
