# frozen_string_literal: true

module OpenCL
  # What the kernel generators share. Each takes a C parameter list such as "float a, const float *x", in which
  # pointers are global, and C text that may use those names and the element's index `i`.
  class Generator
    # `preamble` is C text to put before the kernel, such as helper functions.
    def initialize(arguments, preamble:, context:)
      @engine = Engine.of(context)
      @declarations = arguments.split(",").map(&:strip).reject(&:empty?)
      @preamble = preamble
    end

    def inspect = "#<#{self.class.name}: #{@declarations.join(", ")}>"

    private

    attr_reader :engine

    # Builds kernels/NAME.cl, in which PARAMETERS is the script's parameter list, each with a comma before it.
    def build(name, defines)
      parameters = @declarations.map do |declaration|
        is_bare = declaration.include?("*") && !declaration.match?(/\b(__)?(global|constant|local)\b/)
        ", #{"global " if is_bare}#{declaration}"
      end
      engine.build("#{@preamble}\n#{Engine.source(name)}", { PARAMETERS: parameters.join, **defines })
    end

    # How many elements to visit: `count`, or else as many as the first array or buffer has.
    def count_for(arguments, count)
      unless arguments.size == @declarations.size
        raise ArgumentError, "#{inspect} takes #{@declarations.size} arguments (given #{arguments.size})"
      end
      return Options.size(count, :count) if count

      first = arguments.find { |argument| argument.is_a?(Buffer) || array?(argument) }
      first or raise ArgumentError, "with no array or buffer among the arguments, `count:` is needed"
      first.is_a?(Buffer) ? first.count : first.size
    end

    def array?(argument) = argument.respond_to?(:to_kernel_argument) && argument.respond_to?(:shape)
  end

  private_constant :Generator
end
