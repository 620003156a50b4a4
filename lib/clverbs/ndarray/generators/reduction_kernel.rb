# frozen_string_literal: true

require_relative "generator"

module OpenCL
  # The type of a reduction's totals: its name in C, and the elements that one takes in a buffer.
  Accumulator = ::Struct.new(:name, :element, :elements) do
    def bytes = element.size * elements
  end
  private_constant :Accumulator

  # A kernel that maps each index `i` to a value, and reduces the values to one. `reduce` combines `a` and `b`, in any
  # order and grouping, and `neutral` must change nothing. It is needed unless `reduce` is a sum.
  #
  #   dot = OpenCL::ReductionKernel.new(type: :float, arguments: "const float *x, const float *y", map: "x[i] * y[i]")
  #   dot.call(x, y) # => a Float
  class ReductionKernel < Generator
    # The loads that a work-item has in flight on a GPU, and its totals side by side on a CPU.
    GPU_LANES = 16
    CPU_LANES = 32
    # The values that one work-item takes on a CPU, from a row and from a column.
    CPU_RUN = 32_768
    CPU_COLUMN = 64
    # The work-items in a group that reduces columns on a CPU.
    CPU_GROUP = 64
    # Rows shorter than this are not worth a work-group each.
    LONG_ROW = 128
    # Rounding errors grow with the length of a running total.
    LONGEST_COLUMN = 4096
    GROUPS_PER_UNIT = 4
    private_constant :GPU_LANES, :CPU_LANES, :CPU_RUN, :CPU_COLUMN, :CPU_GROUP, :LONG_ROW, :LONGEST_COLUMN,
                     :GROUPS_PER_UNIT

    # Builds the kernel. `type` is the result's. A `preamble` in two parts has what `reduce` needs in the first.
    def initialize(type:, arguments:, map:, reduce: "a + b", neutral: nil, preamble: "", context: nil)
      super(arguments, preamble: Array(preamble).join("\n"), context:)
      @accumulator = type.is_a?(Accumulator) ? type : accumulator_of(ElementType[type])
      @element_type = @accumulator.element.name
      @rule = { type: @accumulator, reduce:, neutral:, preamble: Array(preamble).first }
      define_monoid(@accumulator.name, :reduce, reduce, neutral)
      define_expression(@accumulator.name, :map, map)
      check_bounds do |list, edit|
        ReductionKernel.new(**@rule, arguments: list, map: edit[map], preamble:, context: engine.context)
      end
      build_kernels
      tune
    end

    # Reduces `count` indices, or the first array's or buffer's, to a Ruby number.
    def call(*arguments, count: nil)
      within_bounds(arguments, count) { |kernel, all, length| kernel.__send__(:total, all, length) }
    end

    protected

    # Sees the indices as an array of the shape [outer, length, inner], and reduces its middle axis. Returns a Buffer
    # that starts with the outer * inner totals.
    def totals(arguments, outer, length, inner)
      by_rows = inner == 1 && length >= LONG_ROW
      parts, partial = by_rows ? along(arguments, outer, length) : across(arguments, outer, length, inner)
      parts == 1 ? partial : second_pass.totals([partial], outer, parts, inner).tap { partial.release }
    end

    private

    def accumulator_of(element) = Accumulator.new(element.to_s, element, 1)

    def build_kernels
      lanes, largest = engine.gpu? ? [GPU_LANES, engine.group_size] : [CPU_LANES, [engine.group_size, CPU_GROUP].min]
      largest /= 2 while largest > 1 && largest * @accumulator.bytes > engine.local_memory
      @group, program = fit(largest) do |group|
        build(:reduction, GROUP: group, CHUNK: CPU_RUN, LANES: lanes, ACCUMULATOR: @accumulator.name)
      end
      @along = program[:along]
      @across = program[:across]
    end

    def tune
      @row_group, @row_share = engine.gpu? ? [@group, @group * GPU_LANES] : [1, CPU_RUN]
      @row_launch = { local_work_size: @row_group }.freeze
      @groups_wanted = engine.compute_units * GROUPS_PER_UNIT
    end

    # Arrays' own reductions start here or at `totals`, since their arguments need no checks.
    def total(arguments, count)
      buffer = totals(arguments, 1, count, 1)
      result = @engine.fetch(buffer, @accumulator.element, @accumulator.elements).last
      buffer.release
      result
    end

    # On a GPU, rows are cut until there are enough to fill the device, or each work-item has one load for each lane.
    def along(arguments, outer, length)
      parts = Engine.ceil_div(length, @row_share)
      parts = [parts, Engine.ceil_div(@groups_wanted, outer)].min if @engine.gpu?
      partial = room_for(outer * parts)
      Engine::STATISTICS[:launches] += 1
      @along.call(@engine.queue, outer * parts * @row_group, partial, length, parts, *arguments, @row_launch)
      [parts, partial]
    end

    def across(arguments, outer, length, inner)
      parts = shares(length, engine.gpu? ? gpu_column(length, outer * inner) : CPU_COLUMN)
      count = outer * parts * inner
      partial = room_for(count)
      engine.launch(@across, shares(count, @group), @group, partial, length, parts, inner, count, *arguments)
      [parts, partial]
    end

    # Columns are cut until there are enough to fill the device.
    def gpu_column(length, columns)
      shares(length * columns, @groups_wanted * @group).clamp(LONG_ROW, LONGEST_COLUMN)
    end

    def shares(count, share) = [Engine.ceil_div(count, [share, 1].max), 1].max
    def room_for(count) = @engine.allocate(count * @accumulator.elements, @element_type)

    # Reduces partial results. Every kernel with the same rule has the same one.
    def second_pass
      @second_pass ||= engine.cached([:second_pass, @rule]) do
        arguments = "const #{@accumulator.name} *partial"
        ReductionKernel.new(arguments:, map: "partial[i]", context: engine.context, **@rule)
      end
    end
  end
end
