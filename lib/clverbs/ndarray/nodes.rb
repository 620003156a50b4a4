# frozen_string_literal: true

module OpenCL
  class NDArray
    # An expression is a graph of these three kinds of node. Each has a type, a shape, the leaves under it, and a
    # weight, which is how many nodes it would have as a tree.
    module Nodes
      # A Ruby number, which is passed to the kernel as an argument.
      class Scalar
        attr_reader :value, :type, :shape

        def initialize(value, type, shape = Shapes::NONE)
          @value = value
          @type = type
          @shape = shape
        end

        def weight = 1
        def leaves = Shapes::NONE
        def join(fusion) = fusion.add_scalar(value, type)
        def current = self
      end

      # Elements on the device, as they were when this was made. `source` has the buffer that holds them now.
      class Leaf
        attr_reader :source, :layout, :type, :leaves

        def initialize(source, layout, type)
          @source = source
          @layout = layout
          @type = type
          @leaves = [self]
        end

        def shape = layout.shape
        def weight = 1
        def current = self
        def join(fusion) = fusion.add_leaf(source.buffer, layout, type)

        # Takes a copy of its own elements, because the storage is about to change.
        def detach(engine)
          @source = Storage::Snapshot.new(Fusion.evaluate(engine, self))
          @layout = Layout.dense(shape)
        end
      end

      # An Operation on other nodes.
      class Step
        attr_reader :operation, :operands, :shape, :weight, :leaves

        def initialize(operation, operands)
          @operation = operation
          @operands = operands
          @shape = @leaves = Shapes::NONE
          @weight = 1
          operands.each do |operand|
            @shape = Shapes.broadcast(@shape, operand.shape)
            @weight += operand.weight
            @leaves = @leaves.empty? ? operand.leaves : @leaves | operand.leaves
          end
        end

        def type = operation.type
        def join(fusion) = fusion.add_step(operation, operands)

        # Its result once there is one, so that it is not computed again.
        def current = @result || self

        def resolve(leaf)
          @result = leaf
          @operands = @leaves = Shapes::NONE
        end
      end
    end

    private_constant :Nodes
  end
end
