# frozen_string_literal: true

require_relative "parameters"
require_relative "bounds_checks"

module OpenCL
  # What the kernel generators share. Each takes a C parameter list, and pieces of C that may use those names and the
  # element's index `i`. Each piece becomes a function, so it may hold whatever C allows there.
  class Generator
    # The operations for which 0 changes nothing.
    ZERO_IS_NEUTRAL = /\A\(?(?:a(?:[+|^]|\|\|)b|b(?:[+|^]|\|\|)a)\)?;?\z/
    NON_FINITE = { "Infinity" => "INFINITY", "-Infinity" => "-INFINITY", "NaN" => "NAN" }.freeze
    private_constant :ZERO_IS_NEUTRAL, :NON_FINITE

    # `preamble` is C text to put before the kernel, such as helper functions.
    def initialize(arguments, preamble:, context:)
      @engine = Engine.of(context)
      @parameters = Parameters.new(arguments)
      @preamble = preamble.b
      @functions = [named(:preamble, preamble)]
      @subscripts = []
    end

    def inspect = "#<#{self.class.name}: #{@parameters}>"

    private

    attr_reader :engine

    # A build's errors give the piece's name, and count its lines from 1. Oclgrind would quote the wrong line for that.
    def named(name, code)
      text = "\n#{code.to_s.b.delete_prefix("\uFEFF".b)}\n\n"
      engine.simulated? ? text : %(\n#line 1 "#{name}"#{text}#line 1 "clverbs"\n)
    end

    # See BoundsChecks.new.
    def check_bounds(&) = @bounds = BoundsChecks.new(engine, @parameters, @subscripts, &)

    # Defines clv_NAME(i, ...), which runs the statements. `return` and `continue` both end it.
    def define_statements(name, code, *own)
      define_indexed(:void, name, code, own, "do {#{named(name, code)};} while (0);")
    end

    # Defines clv_NAME(i, ...), which gives the expression's value.
    def define_expression(type, name, code) = define_indexed(type, name, code, [], returning(name, code))

    def define_indexed(type, name, code, own, body)
      if code.b.gsub(Parameters::COMMENT, "").match?(/\bget_global_id\b/)
        raise ArgumentError, "in `#{name}`, get_global_id is not the element's index: use `i`"
      end

      @subscripts.concat(Subscript.all(code.b, @parameters, @preamble))
      parameters = [["const long i", *own].join(", "), named(:arguments, @parameters.inner_declarations)].join
      @functions << "static inline #{type} clv_#{name}(#{parameters}) { #{body} }"
    end

    # Defines clv_combine(a, b) and clv_neutral().
    def define_monoid(type, name, code, neutral)
      neutral ||= ("0" if ZERO_IS_NEUTRAL.match?(code.gsub(Parameters::COMMENT, "").gsub(/\s/, "")))
      raise ArgumentError, "`#{name}: #{code.inspect}` needs `neutral:`, the value that changes nothing" unless neutral

      neutral = NON_FINITE.fetch(neutral.to_s, neutral)
      value = neutral.to_s.start_with?("{") ? named(:neutral, neutral) : "(#{named(:neutral, neutral)})"
      @functions << "static inline #{type} clv_combine(const #{type} a, const #{type} b) { #{returning(name, code)} }"
      @functions << "static inline #{type} clv_neutral(void) { return (#{type})#{value}; }"
    end

    def returning(name, code) = "return #{named(name, code)};"

    # Builds those functions and kernels/NAME.cl, in which PARAMETERS and ARGUMENTS stand for the script's parameters.
    def build(names, defines)
      shared = { PARAMETERS: @parameters.declarations, ARGUMENTS: @parameters.arguments, GPU: engine.gpu? ? 1 : 0 }
      engine.build(Engine.source(*names), { **shared, **defines }, script: @functions.map(&:b).join("\n"))
    end

    # The largest group that the device runs the block's program with, and that program.
    def fit(largest, &)
      engine.fit(largest, &) or raise Error.for(OUT_OF_RESOURCES, "#{inspect} needs more than #{engine.device} has")
    end

    # Yields the generator to launch, its arguments, and how many elements to visit: `count`, or else as many as the
    # first array or buffer has.
    def within_bounds(arguments, count)
      unless arguments.size == @parameters.size
        raise ArgumentError, "#{inspect} takes #{@parameters.size} arguments (given #{arguments.size})"
      end

      count = count ? Options.size(count, :count) : length_of_first(arguments)
      @bounds.launch(arguments, count) { |checked, all| yield checked || self, all, count }
    end

    def length_of_first(arguments)
      first = arguments.find { |argument| argument.is_a?(Buffer) || array?(argument) }
      first or raise ArgumentError, "with no array or buffer among the arguments, `count:` is needed"
      first.is_a?(Buffer) ? first.count : first.size
    end

    def array?(argument) = argument.respond_to?(:to_kernel_argument) && argument.respond_to?(:shape)
  end

  private_constant :Generator
end
