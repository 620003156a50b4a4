# frozen_string_literal: true

module OpenCL
  class NDArray
    # The C of a Fusion: a function from an index to the expression's value there, and the kernels around it.
    class FusedCode
      def initialize(fusion)
        @fusion = fusion
        @parameters = []
        @lines = []
        @names = {}.compare_by_identity
        name_of(fusion.root)
        @place = fusion.target && position(fusion.target, "out")
        fusion.axes&.each_index do |axis|
          steps = fusion.strided.each_index.map { |own| "const long step#{own}_#{axis}" }
          @parameters.push("const ulong length#{axis}", *steps)
        end
      end

      def elementwise(engine)
        preamble = [functions, function("long", "place", [], @place)]
        arguments = [*@parameters, "#{type} *restrict out"].join(", ")
        statement = "out[#{call("place")}] = #{call("value")}"
        if mask
          preamble << function("bool", "wanted", @lines, name_of(mask))
          statement = "if (#{call("wanted")}) #{statement}"
        end
        ElementwiseKernel.new(arguments, statement, preamble: preamble.join("\n"), context: engine.context)
      end

      def reduction(engine, name, result_type)
        rule = ReductionRules.public_send(name, Types.stored(result_type), type)
        own = { map: rule[:map].sub("VALUE", call("value")), preamble: [rule[:preamble], functions] }
        ReductionKernel.new(**rule, **own, arguments: @parameters.join(", "), context: engine.context)
      end

      private

      def type = Types.stored(@fusion.root.type)

      def mask = (@fusion.root.mask if @fusion.root.is_a?(Nodes::Step))

      # A node's variable, which is defined on first meeting. The parameters so come in the order of the arguments.
      def name_of(node)
        node = node.current
        @names[node] ||= begin
          value = node.is_a?(Nodes::Step) ? node.operation.code(node.operands.map { name_of(_1) }) : input(node)
          "v#{@lines.size}".tap { |name| @lines << "const #{Types.stored(node.type)} #{name} = #{value};" }
        end
      end

      def input(node)
        place = @lines.size
        is_leaf = node.is_a?(Nodes::Leaf)
        @parameters << "#{"global " if is_leaf}const #{Types.stored(node.type)} #{"*restrict " if is_leaf}a#{place}"
        is_leaf ? "a#{place}[#{position(node.layout, place)}]" : "a#{place}"
      end

      def position(layout, name)
        @parameters << "const long start_#{name}"
        own = @fusion.strided.index(layout)
        terms = own ? @fusion.axes.each_index.map { |axis| "(long)at#{axis} * step#{own}_#{axis}" } : ["i"]
        ["start_#{name}", *terms].join(" + ")
      end

      def functions
        definitions = @names.keys.grep(Nodes::Step).filter_map { |step| step.operation.definition }.uniq
        [Engine.source(:operations), *definitions, function(type, "value", @lines, "v#{@lines.size - 1}")].join("\n")
      end

      def function(result, name, lines, value)
        body = [*coordinates, *lines, "return #{value};"].join("\n  ")
        parameters = Parameters.new(@parameters.join(", ")).inner_declarations
        "static inline #{result} #{name}(const long i#{parameters}) {\n  #{body}\n}"
      end

      def call(name) = "#{name}(#{["i", *@parameters.map { |parameter| parameter[/\w+\z/] }].join(", ")})"

      def coordinates
        return [] if @fusion.axes.nil? || @fusion.axes.empty?

        whole = @fusion.narrow? ? "uint" : "ulong"
        inner = (1...@fusion.axes.size).reverse_each.map do |axis|
          "const #{whole} at#{axis} = at0 % (#{whole})length#{axis}; at0 /= (#{whole})length#{axis};"
        end
        ["#{whole} at0 = i;", *inner]
      end
    end

    private_constant :FusedCode
  end
end
