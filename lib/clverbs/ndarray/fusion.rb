# frozen_string_literal: true

module OpenCL
  class NDArray
    # Makes one kernel of an expression. Walking the graph gives the kernel's arguments, and a key that has only the
    # expression's form: no numbers, sizes or strides. The C is written only for a key that is new.
    class Fusion
      class << self
        # A new Buffer with the node's elements in row-major order.
        def evaluate(engine, node)
          layout = Layout.dense(node.shape)
          engine.allocate(layout.size, Types.stored(node.type)).tap { |buffer| store(engine, node, buffer, layout) }
        end

        # Writes the node's elements, broadcast, to a `layout` in `buffer`, which the node must not read.
        def store(engine, node, buffer, layout)
          return if layout.size.zero?

          fusion = of(engine, node, layout.shape, layout)
          kernel = engine.cached(fusion.key) { FusedCode.new(fusion).elementwise(engine) }
          kernel.call(buffer, *fusion.arguments, count: layout.size)
        end

        # Parts of an expression are computed first if the device takes too few bytes of arguments for the whole.
        def of(engine, node, shape, target = nil)
          fusion = new(node, shape, target)
          return fusion if fusion.arguments.size <= engine.most_arguments

          node.operands.map(&:current).grep(Nodes::Step).each do |step|
            step.resolve(Nodes::Leaf.new(Storage::Snapshot.new(evaluate(engine, step)), Layout.dense(step.shape), step.type))
          end
          new(node, shape, target)
        end
      end

      attr_reader :key, :arguments
      # Each node once, after its operands, with its place among them.
      attr_reader :places
      # The layouts that are not just in step with the index, and the sizes of the axes that they are walked along.
      attr_reader :strided, :axes
      attr_reader :target

      def initialize(node, shape, target)
        @shape = shape
        @target = target
        @key = []
        @arguments = []
        @places = {}.compare_by_identity
        @strided = []
        visit(node)
        @key << (target ? :store : :reduce)
        locate(target) if target
        add_axes unless @strided.empty?
      end

      # Whether 32 bits count the elements, which makes dividing the index several times quicker.
      def narrow? = Shapes.count(@shape) < 2**32

      private

      def visit(node)
        node = node.current
        @places[node] ||= begin
          case node
          when Nodes::Step then node.operands.map { |operand| visit(operand) }.then { |places| @key.push(node.operation.number, *places) }
          when Nodes::Scalar then add(node.value, node.type, :scalar)
          else add(node.source.buffer, node.type, :leaf) && locate(node.layout)
          end
          @places.size
        end
      end

      def add(argument, type, kind)
        @arguments << argument
        @key.push(kind, type)
      end

      def locate(layout)
        @arguments << layout.offset
        return if layout.contiguous? && (layout.shape == @shape || layout.size == Shapes.count(@shape))

        @key << :strided
        @strided << layout unless @strided.include?(layout)
        @key << @strided.index(layout)
      end

      # Axes of one element are dropped, and two become one where every layout walks them as one.
      def add_axes
        columns = @shape.zip(*@strided.map { |layout| layout.steps_for(@shape) }).reject { |length, *| length == 1 }
        @axes = columns.slice_when { |outer, inner| !joins?(outer, inner) }.map do |run|
          [Shapes.count(run.map(&:first)), *run.last.drop(1)]
        end
        @key.push(:axes, @axes.size, narrow?)
        @arguments.concat(@axes.flatten)
      end

      def joins?((_, *outer_steps), (length, *steps)) = outer_steps == steps.map { |step| step * length }
    end

    private_constant :Fusion
  end
end
