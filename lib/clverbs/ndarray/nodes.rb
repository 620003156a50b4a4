# frozen_string_literal: true

module OpenCL
  class NDArray
    # An expression is a graph of these three kinds of node. Each has a type, a space, which is the dense Layout of
    # its shape, the leaves under it, and a weight, which is how many nodes it would have as a tree.
    module Nodes
      # A Ruby number, which is passed to the kernel as an argument.
      class Scalar
        POINT = Layout.dense(Shapes::NONE)

        attr_reader :value, :type, :space, :weight, :leaves, :current

        # Nil unless the type is real and the number can be passed as it is.
        def self.real(number, type)
          return unless (number.is_a?(::Float) || number.is_a?(Integer)) && Types.float?(type)

          new(number, type) if number.abs < Types::LARGEST_FLOAT
        end

        def initialize(value, type, space = POINT)
          @value = value
          @type = type
          @space = space
          @weight = 1
          @leaves = Shapes::NONE
          @current = self
        end

        def shape = @space.shape
        def join(fusion) = fusion.add_scalar(@value, @type)
      end

      # Elements on the device, as they were when this was made. `source` has the buffer that holds them now.
      class Leaf
        attr_reader :source, :layout, :type, :space, :weight, :leaves, :current

        def initialize(source, layout, type)
          @source = source
          @layout = layout
          @type = type
          @space = layout.plain? ? layout : Layout.dense(layout.shape)
          @weight = 1
          @leaves = [self]
          @current = self
        end

        def shape = @space.shape
        def join(fusion) = fusion.add_leaf(@source.buffer, @layout, @type)

        # Takes a copy of its own elements, because the storage is about to change.
        def detach(engine)
          @source = Storage::Snapshot.new(Fusion.evaluate(engine, self))
          @layout = @space
        end
      end

      # An Operation on other nodes.
      class Step
        attr_reader :operation, :operands, :type, :space, :weight, :leaves
        # Its result once there is one, so that it is not computed again.
        attr_reader :current

        def initialize(operation, operands)
          @operation = operation
          @operands = operands
          @type = operation.type
          @current = self
          first, second, third = operands
          @space = first.space
          @weight = first.weight + 1
          @leaves = first.leaves
          absorb(second) if second
          absorb(third) if third
        end

        def shape = @space.shape
        def join(fusion) = fusion.add_step(@operation, @operands)

        def resolve(leaf)
          @current = leaf
          @operands = @leaves = Shapes::NONE
        end

        private

        def absorb(operand)
          space = operand.space
          @space = @space.broadcast(space) unless space.equal?(Scalar::POINT) || space.name == @space.name
          @weight += operand.weight
          @leaves |= operand.leaves
        end
      end
    end

    private_constant :Nodes
  end
end
