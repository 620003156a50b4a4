# frozen_string_literal: true

require_relative "generator"

module OpenCL
  # A kernel that runs C statements once for each index `i`.
  #
  #   axpy = OpenCL::ElementwiseKernel.new("float a, const float *x, float *y", "y[i] += a * x[i]")
  #   axpy.call(2.0, x, y)
  class ElementwiseKernel < Generator
    # The elements of one work-item: a few, a group's width apart, on a GPU, and a run that vectorises on a CPU.
    GPU_SHARE = 4
    CPU_SHARE = 16_384
    private_constant :GPU_SHARE, :CPU_SHARE

    # Builds the kernel from a C parameter list, in which pointers are global, and C statements.
    def initialize(arguments, operation, preamble: "", context: nil)
      super(arguments, preamble:, context:)
      define_statements(:operation, operation)
      check_bounds { |list, edit| ElementwiseKernel.new(list, edit[operation], preamble:, context: engine.context) }
      largest, share = engine.gpu? ? [engine.group_size, GPU_SHARE] : [1, CPU_SHARE]
      @group, program = fit(largest) { |group| build(:elementwise, GROUP: group, SHARE: share) }
      @block = @group * share
      @kernel = program[:elementwise]
    end

    # Launches over `count` indices, or over the first array's or buffer's. Returns the Event.
    def call(*arguments, count: nil)
      within_bounds(arguments, count) { |kernel, all, length| kernel.__send__(:launch, length, all) }
    end

    private

    def launch(count, arguments) = engine.launch(@kernel, Engine.ceil_div(count, @block), @group, count, *arguments)
  end
end
