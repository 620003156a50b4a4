# frozen_string_literal: true

require_relative "generator"

module OpenCL
  # A kernel that maps each index `i` to a value, and reduces the values to one. `reduce` combines `a` and `b`, in any
  # order and grouping, and `neutral` must change nothing. It is needed unless `reduce` is a sum.
  #
  #   dot = OpenCL::ReductionKernel.new(type: :float, arguments: "const float *x, const float *y", map: "x[i] * y[i]")
  #   dot.call(x, y) # => a Float
  class ReductionKernel < Generator
    # The loads that a work-item has in flight on a GPU, and its totals side by side on a CPU.
    GPU_LANES = 16
    CPU_LANES = 32
    # The values that one work-item takes on a CPU.
    CPU_RUN = 32_768
    GROUPS_PER_UNIT = 4
    private_constant :GPU_LANES, :CPU_LANES, :CPU_RUN, :GROUPS_PER_UNIT

    # Builds the kernel. `type` is the result's. A `preamble` in two parts has what `reduce` needs in the first.
    def initialize(type:, arguments:, map:, reduce: "a + b", neutral: nil, preamble: "", context: nil)
      super(arguments, preamble: Array(preamble).join("\n"), context:)
      @element = ElementType[type]
      @rule = { type:, reduce:, neutral:, preamble: Array(preamble).first }
      define_monoid(@element.to_s, :reduce, reduce, neutral)
      define_expression(@element, :map, map)
      check_bounds do |list, edit|
        ReductionKernel.new(**@rule, arguments: list, map: edit[map], preamble:, context: engine.context)
      end
      build_kernel
    end

    # Reduces `count` indices, or the first array's or buffer's, to a Ruby number.
    def call(*arguments, count: nil)
      within_bounds(arguments, count) { |kernel, all, length| kernel.total(all, length) }
    end

    protected

    def total(arguments, count)
      parts = parts_of(count)
      partial = engine.allocate(parts, @element.name)
      engine.launch(@kernel, parts, @group, partial, count, *arguments)
      parts == 1 ? @element.unpack_one(engine.fetch(partial, @element.size)) : second_pass.total([partial], parts)
    ensure
      partial&.release
    end

    private

    def build_kernel
      lanes, largest = engine.gpu? ? [GPU_LANES, engine.group_size] : [CPU_LANES, 1]
      largest /= 2 while largest > 1 && largest * @element.size > engine.local_memory
      @group, program = fit(largest) do |group|
        build(:reduction, GROUP: group, CHUNK: CPU_RUN, LANES: lanes, ACCUMULATOR: @element)
      end
      @kernel = program[:reduction]
    end

    # On a GPU, enough to fill the device, unless a work-item would then have less than one load for each lane.
    def parts_of(count)
      return [Engine.ceil_div(count, CPU_RUN), 1].max unless engine.gpu?

      Engine.ceil_div(count, @group * GPU_LANES).clamp(1, engine.compute_units * GROUPS_PER_UNIT)
    end

    # Reduces partial results. Every kernel with the same rule has the same one.
    def second_pass
      @second_pass ||= engine.cached([:second_pass, @rule]) do
        arguments = "const #{@element} *partial"
        ReductionKernel.new(arguments:, map: "partial[i]", context: engine.context, **@rule)
      end
    end
  end
end
