# frozen_string_literal: true

require_relative "generator"

module OpenCL
  # A prefix scan from C text. `input` is the value of element `i`; `scan` combines an earlier `a` with a later `b`,
  # and must be associative but need not be commutative; `output` is a statement that sees `i`, `item` (the scan up to
  # and with that element) and `prev_item` (up to but without it).
  #
  #   peaks = OpenCL::ScanKernel.new(type: :float, arguments: "const float *x, float *y", input: "x[i]",
  #                                  scan: "fmax(a, b)", neutral: "-INFINITY", output: "y[i] = item")
  #   peaks.call(x, y)
  #
  # `input` may be evaluated twice for an element. It may read what `output` writes only at the same `i`.
  class ScanKernel < Generator
    # The local memory for a tile, which lets a GPU keep all the work-items that it can hold.
    TILE_BYTES = 16 << 10
    # A span that takes a CPU much longer to walk than to hand out.
    CPU_SPAN = 1 << 14
    # A span of interleaved segments, whose cache lines are still there for the next segment's.
    CPU_INTERLEAVED_SPAN = 32
    private_constant :TILE_BYTES, :CPU_SPAN, :CPU_INTERLEAVED_SPAN

    # Builds the kernel. `type` is that of the scanned values, and `neutral` is the one that changes nothing.
    def initialize(type:, arguments:, input:, output:, scan: "a + b", neutral: "0", preamble: "", context: nil)
      super(arguments, preamble: [preamble, Engine.source(:scan, :group_scan)].join("\n"), context:)
      @type = type
      size = ElementType[type].size
      @group = [engine.group_size, TILE_BYTES / 2 / size].min
      @items = (TILE_BYTES / (@group * size)).clamp(2, 12) - 1
      @defines = { SCANNED: type, INPUT: input, OUTPUT: output, SCAN: scan, NEUTRAL: "((#{type})(#{neutral}))",
                   GROUP: @group, ITEMS: @items }
      @programs = {}
      # A mistake in the C text is to be reported here, not at the first call.
      program(engine.gpu? ? :groups : :items)
    end

    # Enqueues the scan of `count` elements, by default as many as the first array or buffer has, and returns the last
    # launch's Event, or nil if there are none.
    #
    # With `segment:`, the scan starts afresh every so many elements. With `stride:` too, that many segments are
    # interleaved: the columns of a row-major matrix are `segment: rows, stride: columns`.
    def call(*arguments, count: nil, segment: nil, stride: 1)
      count = count_for(arguments, count)
      return if count.zero?

      length, stride = segments_of(count, segment, stride)
      workers = engine.gpu? && length >= @group && stride < 16 ? :groups : :items
      span = workers == :groups ? group_span(count) : item_span(count, length, stride)
      enqueue(workers, count / length, [length, stride, Engine.cover(length, span), span], arguments)
    end

    private

    def program(workers) = @programs[workers] ||= build(:"scan_by_#{workers}", @defines)

    def segments_of(count, segment, stride)
      stride = Options.size(stride, :stride)
      length = segment ? Options.size(segment, :segment) : count / [stride, 1].max
      return [length, stride] if (length * stride).positive? && (count % (length * stride)).zero?

      raise ArgumentError, "#{count} elements are not whole segments of #{length} with a stride of #{stride}"
    end

    # Spans are as short as they can be while one group soon scans their totals.
    def group_span(count)
      tile = @group * @items
      tile * ((count / (2 * tile * tile)) + 1)
    end

    def item_span(count, length, stride)
      return stride == 1 ? CPU_SPAN : CPU_INTERLEAVED_SPAN unless engine.gpu?

      has_enough_segments = count / length >= 4 * engine.compute_units * @group
      has_enough_segments ? length : [Integer.sqrt(length), @group].max
    end

    def enqueue(workers, segments, layout, arguments)
      _, stride, parts, = layout
      spans = segments * parts
      if parts > 1
        totals = engine.allocate(spans, @type)
        launch(workers, :total_spans, spans, *layout, totals, *arguments)
        launch(workers, :scan_totals, segments, stride, parts, totals)
      end
      launch(workers, :scan_spans, spans, *layout, totals, *arguments)
    ensure
      totals&.release
    end

    # Runs a group or a work-item for each of `tasks`. A CPU's cores share out whole groups, so its groups are of one.
    def launch(workers, name, tasks, *arguments)
      group = engine.gpu? ? @group : 1
      groups = workers == :groups ? tasks : Engine.cover(tasks, group)
      engine.launch(program(workers)[name], groups, group, tasks, *arguments)
    end
  end
end
