# frozen_string_literal: true

module OpenCL
  class NDArray
    # Makes one kernel of an expression. Walking the graph gives the kernel's arguments, and leads down a tree of
    # Hashes to the expression's form, which has no numbers, sizes or strides. The C is written once for each form.
    #
    # Every array operation waits for this walk, and so it calls as few methods as it can.
    class Fusion
      class << self
        # A new Buffer with the node's elements in row-major order.
        def evaluate(engine, node)
          layout = node.space
          buffer = engine.allocate(layout.size, Types::STORED[node.type])
          store(engine, node, buffer, layout)
          buffer
        end

        # Writes the node's elements, broadcast, to a `layout` in `buffer`, which the node must not read.
        def store(engine, node, buffer, layout)
          of(engine, node, layout, layout).store(engine, buffer) if layout.size.positive?
        end

        # Parts of an expression are computed first if the device takes too few bytes of arguments for the whole.
        def of(engine, node, space, target = nil)
          fusion = new(engine.forms, node, space, target)
          return fusion if fusion.arguments.size <= engine.most_arguments

          node.operands.map(&:current).grep(Nodes::Step).each do |step|
            result = Storage::Snapshot.new(evaluate(engine, step))
            step.resolve(Nodes::Leaf.new(result, step.space, step.type))
          end
          new(engine.forms, node, space, target)
        end
      end

      attr_reader :root, :target, :arguments
      # The layouts that are not just in step with the index, and the sizes of the axes that they are walked along.
      attr_reader :strided, :axes

      # `space` is a Layout with the shape that the kernel runs over.
      def initialize(forms, root, space, target)
        @form = forms
        @root = root
        @space = space
        @target = target
        @arguments = []
        @inputs = []
        @strided = Shapes::NONE
        root.join(self)
        locate(target) if target
        add_axes unless @strided.empty?
      end

      # Launches the kernel that writes to the target.
      def store(engine, buffer)
        kernel = @form.fetch(:store) { @form[:store] = FusedCode.new(self).elementwise(engine) }
        kernel.__send__(:launch, @space.size, @arguments << buffer)
      end

      # The ReductionKernel for one of the ReductionRules, with a result of `type`.
      def reduction(engine, name, type)
        kernels = @form[name]
        kernels.fetch(type) { kernels[type] = FusedCode.new(self).reduction(engine, name, type) }
      end

      # Whether 32 bits count the elements, which makes dividing the index several times quicker.
      def narrow? = @space.size < 2**32

      # A node calls the one of these three that is for its kind, after its operands have.
      def add_step(operation) = @form = @form[operation]

      def add_scalar(scalar, value, type)
        return repeat(scalar) if @inputs.include?(scalar)

        @inputs << scalar
        @form = @form[type]
        @arguments << value
      end

      def add_leaf(leaf, buffer, layout, type)
        return repeat(leaf) if @inputs.include?(leaf)

        @inputs << leaf
        @form = @form[:leaf][type]
        @arguments << buffer
        locate(layout)
      end

      private

      def repeat(input) = @form = @form[@inputs.index(input)]

      def locate(layout)
        @arguments << layout.offset
        return if (layout == @space || layout.size == @space.size) && layout.contiguous?

        @strided |= [layout]
        @form = @form[:strided][@arguments.size][@strided.index(layout)]
      end

      # Axes of one element are dropped, and two become one where every layout walks them as one.
      def add_axes
        steps = @strided.map { |layout| layout.steps_for(@space.shape) }
        columns = @space.shape.zip(*steps).reject { |length, *| length == 1 }
        @axes = columns.slice_when { |outer, inner| !joins?(outer, inner) }.map do |run|
          [Shapes.count(run.map(&:first)), *run.last.drop(1)]
        end
        @form = @form[narrow? ? :narrow : :wide][@axes.size]
        @arguments.concat(@axes.flatten)
      end

      def joins?((_, *outer_steps), (length, *steps)) = outer_steps == steps.map { |step| step * length }
    end

    private_constant :Fusion
  end
end
