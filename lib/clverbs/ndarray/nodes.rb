# frozen_string_literal: true

module OpenCL
  class NDArray
    # An expression is a graph of these three kinds of node. Each has a type, a space, which is the dense Layout of
    # its shape, the leaves under it, and a weight, which is how many nodes it would have as a tree.
    module Nodes
      # A Ruby number, which is passed to the kernel as an argument.
      class Scalar
        POINT = Layout.dense(Shapes::NONE)

        attr_reader :value, :type, :space

        # Nil unless the type is real and the number can be passed as it is.
        def self.real(number, type)
          return unless (number.is_a?(::Float) || number.is_a?(Integer)) && Types::REAL[type]

          new(number, type) if number.abs < Scalars::LARGEST_FLOAT
        end

        def initialize(value, type, space = POINT)
          @value = value
          @type = type
          @space = space
        end

        def weight = 1
        def leaves = Shapes::NONE
        def current = self
        def join(fusion) = fusion.add_scalar(self, @value, @type)
      end

      # Elements on the device, as they were when this was made. `source` has the buffer that holds them now.
      class Leaf
        attr_reader :source, :layout, :type, :space

        def initialize(source, layout, type)
          @source = source
          @layout = layout
          @type = type
          @space = layout.space
        end

        def weight = 1
        def leaves = [self]
        def current = self
        def join(fusion) = fusion.add_leaf(self, @source.buffer, @layout, @type)

        # Takes a copy of its own elements, because the storage is about to change.
        def detach(engine)
          @source = Storage::Snapshot.new(Fusion.evaluate(engine, self))
          @layout = @space
        end
      end

      # An Operation on one, two or three other nodes.
      class Step
        attr_reader :operation, :type, :space, :weight

        # The root of an expression that is to be stored only where `mask` is set.
        def self.masked(mask, value) = new(Operation.for(:masked, value.type), mask, value)

        def initialize(operation, first, second = nil, third = nil)
          @operation = operation
          @type = operation.type
          @first = first
          @second = second
          @third = third
          @space = first.space
          @weight = first.weight + 1
          absorb(second) if second
          absorb(third) if third
        end

        def mask = (@first if @operation.masked?)
        def operands = [@first, @second, @third].compact
        def leaves = @leaves ||= operands.reduce(Shapes::NONE) { |found, operand| found | operand.leaves }

        # Its result once there is one, so that it is not computed again.
        def current = @result || self

        def join(fusion)
          return @result.join(fusion) if @result

          @first.join(fusion)
          @second&.join(fusion)
          @third&.join(fusion)
          fusion.add_step(@operation)
        end

        def resolve(leaf)
          @result = leaf
          @leaves = leaf.leaves
          @first = @second = @third = nil
        end

        private

        def absorb(operand)
          space = operand.space
          @space = @space.broadcast(space) if space != @space && space != Scalar::POINT
          @weight += operand.weight
        end
      end
    end

    private_constant :Nodes
  end
end
