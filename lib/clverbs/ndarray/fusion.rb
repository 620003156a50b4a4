# frozen_string_literal: true

module OpenCL
  class NDArray
    # Makes one kernel of an expression. Walking the graph gives the kernel's arguments, and a key that has only the
    # expression's form: no numbers, sizes or strides. The C is written only for a key that is new.
    class Fusion
      # The marks in a form. A step's is positive, and has its operands' places.
      STORE, REDUCE, STRIDED, NARROW, WIDE = *(-5..-1)
      SCALARS, LEAVES = [-100, -200].map { |first| Types::SIZES.keys.zip(first..).to_h.freeze }

      class << self
        # A new Buffer with the node's elements in row-major order.
        def evaluate(engine, node)
          layout = node.space
          buffer = engine.allocate(layout.size, Types.stored(node.type))
          store(engine, node, buffer, layout)
          buffer
        end

        # Writes the node's elements, broadcast, to a `layout` in `buffer`, which the node must not read.
        def store(engine, node, buffer, layout)
          return if layout.size.zero?

          fusion = of(engine, node, layout, layout)
          kernel = engine.cached(fusion.key) { FusedCode.new(fusion).elementwise(engine) }
          kernel.launch(layout.size, fusion.arguments.unshift(buffer))
        end

        # Parts of an expression are computed first if the device takes too few bytes of arguments for the whole.
        def of(engine, node, space, target = nil)
          fusion = new(node, space, target)
          return fusion if fusion.arguments.size <= engine.most_arguments

          node.operands.map(&:current).grep(Nodes::Step).each do |step|
            result = Storage::Snapshot.new(evaluate(engine, step))
            step.resolve(Nodes::Leaf.new(result, step.space, step.type))
          end
          new(node, space, target)
        end
      end

      attr_reader :arguments, :target
      # Each node once, after its operands, with its place among them.
      attr_reader :places
      # The layouts that are not just in step with the index, and the sizes of the axes that they are walked along.
      attr_reader :strided, :axes

      # `space` is a Layout with the shape that the kernel runs over.
      def initialize(node, space, target)
        @space = space
        @target = target
        @form = []
        @arguments = []
        @places = {}.compare_by_identity
        @strided = Shapes::NONE
        visit(node)
        @form << (target ? STORE : REDUCE)
        locate(target) if target
        add_axes unless @strided.empty?
      end

      def key = @form.pack("q*")

      # Whether 32 bits count the elements, which makes dividing the index several times quicker.
      def narrow? = @space.size < 2**32

      # A node calls the one of these three that is for its kind.
      def add_step(operation, operands)
        first, second, third = operands
        form = (operation.number << 8) | visit(first)
        form = (form << 8) | (second ? visit(second) : 0)
        @form << ((form << 8) | (third ? visit(third) : 0))
      end

      def add_scalar(value, type)
        @arguments << value
        @form << SCALARS[type]
      end

      def add_leaf(buffer, layout, type)
        @arguments << buffer
        @form << LEAVES[type]
        locate(layout)
      end

      private

      def visit(node)
        node = node.current
        @places[node] ||= begin
          node.join(self)
          @places.size
        end
      end

      def locate(layout)
        @arguments << layout.offset
        return if layout.size == @space.size && layout.contiguous?

        @strided |= [layout]
        @form.push(STRIDED, @strided.index(layout))
      end

      # Axes of one element are dropped, and two become one where every layout walks them as one.
      def add_axes
        steps = @strided.map { |layout| layout.steps_for(@space.shape) }
        columns = @space.shape.zip(*steps).reject { |length, *| length == 1 }
        @axes = columns.slice_when { |outer, inner| !joins?(outer, inner) }.map do |run|
          [Shapes.count(run.map(&:first)), *run.last.drop(1)]
        end
        @form.push(narrow? ? NARROW : WIDE, @axes.size)
        @arguments.concat(@axes.flatten)
      end

      def joins?((_, *outer_steps), (length, *steps)) = outer_steps == steps.map { |step| step * length }
    end

    private_constant :Fusion
  end
end
