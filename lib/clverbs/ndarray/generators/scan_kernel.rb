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
    # It is needed unless `scan` is a sum.
    def initialize(type:, arguments:, input:, output:, scan: "a + b", neutral: nil, preamble: "", context: nil)
      super(arguments, preamble:, context:)
      @element = ElementType[type]
      define_monoid(@element.to_s, :scan, scan, neutral)
      define_expression(@element, :input, input)
      define_statements(:output, output, "const #{@element} item", "const #{@element} prev_item")
      check_bounds do |list, edit|
        ScanKernel.new(type:, arguments: list, input: edit[input], output: edit[output], scan:, neutral:, preamble:,
                       context: engine.context)
      end
      @group, @by_groups = fit_groups if engine.gpu?
      # A mistake in the C text is to be reported here, not at the first call.
      by_items unless @by_groups
    end

    # Enqueues the scan of `count` elements, by default as many as the first array or buffer has, and returns the last
    # launch's Event, or nil if there are none.
    #
    # With `segment:`, the scan starts afresh every so many elements. With `stride:` too, that many segments are
    # interleaved: the columns of a row-major matrix are `segment: rows, stride: columns`.
    def call(*arguments, count: nil, segment: nil, stride: 1)
      within_bounds(arguments, count) { |kernel, all, length| kernel.scan(all, length, segment, stride) }
    end

    protected

    def scan(arguments, count, segment, stride)
      return if count.zero?

      length, stride = segments_of(count, segment, stride)
      workers = @by_groups && length >= @group && stride < 16 ? :groups : :items
      span = workers == :groups ? group_span(count) : item_span(count, length, stride)
      enqueue(workers, count / length, [length, stride, Engine.ceil_div(length, span), span], arguments)
    end

    private

    def by_items = @by_items ||= build(%i[scan scan_by_items], SCANNED: @element)

    def fit_groups
      largest = engine.group_size
      largest /= 2 while 2 * largest * @element.size > tile_bytes
      engine.fit(largest) do |group|
        build(%i[scan group_scan scan_by_groups], SCANNED: @element, GROUP: group, ITEMS: items_each(group))
      end
    end

    def tile_bytes = [TILE_BYTES, engine.local_memory / 2].min

    # How many of a tile's elements a work-item has.
    def items_each(group) = (tile_bytes / (group * @element.size)).clamp(2, 12) - 1

    def segments_of(count, segment, stride)
      stride = Options.size(stride, :stride)
      length = segment ? Options.size(segment, :segment) : count / [stride, 1].max
      return [length, stride] if (length * stride).positive? && (count % (length * stride)).zero?

      raise ArgumentError, "#{count} elements are not whole segments of #{length} with a stride of #{stride}"
    end

    # Spans are as short as they can be while one group soon scans their totals.
    def group_span(count)
      tile = @group * items_each(@group)
      tile * ((count / (2 * tile * tile)) + 1)
    end

    def item_span(count, length, stride)
      return stride == 1 ? CPU_SPAN : CPU_INTERLEAVED_SPAN unless engine.gpu?

      has_enough_segments = count / length >= 4 * engine.compute_units * engine.group_size
      has_enough_segments ? length : [Integer.sqrt(length), engine.group_size].max
    end

    def enqueue(workers, segments, layout, arguments)
      _, stride, parts, = layout
      spans = segments * parts
      if parts > 1
        totals = engine.allocate(spans, @element.name)
        launch(workers, :total_spans, spans, *layout, totals, *arguments)
        launch(workers, :scan_totals, segments, stride, parts, totals)
      end
      launch(workers, :scan_spans, spans, *layout, totals, *arguments)
    ensure
      totals&.release
    end

    # Runs a group or a work-item for each of `tasks`. A CPU's cores share out whole groups, so its groups are of one.
    def launch(workers, name, tasks, *arguments)
      return engine.launch(@by_groups[name], tasks, @group, tasks, *arguments) if workers == :groups
      return engine.launch_items(by_items[name], tasks, tasks, *arguments) if engine.gpu?

      engine.launch(by_items[name], tasks, 1, tasks, *arguments)
    end
  end
end
