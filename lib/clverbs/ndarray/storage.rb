# frozen_string_literal: true

require_relative "lending"

module OpenCL
  class NDArray
    # The buffer that an array and its views share.
    #
    # An expression must see the values that its inputs had when it was written. So its leaves reach the buffer through
    # a snapshot, and before the buffer changes they are given a copy. That needs no list of the expressions, and
    # costs one copy however many there are.
    class Storage
      include Lending

      # Where the leaves that were made since the last change find their values. Each is equal only to itself.
      class Snapshot
        attr_accessor :buffer

        def initialize(buffer)
          @buffer = buffer
        end
      end

      # A few small views are copied each by itself, rather than the whole buffer.
      MAX_READERS = 64

      def initialize(engine, buffer)
        @engine = engine
        @buffer = buffer
      end

      # The buffer, to be read at once.
      def buffer
        collect_copies if @copies
        @buffer
      end

      # Writes a node's elements to a view, and to the copies that kernels still have.
      def store(node, layout)
        Fusion.store(@engine, node, buffer_to_write, layout)
        refresh_copies if @copies
      end

      # A leaf that is used at once, and then dropped.
      def glance(layout, type) = Nodes::Leaf.new(self, layout, type)

      # A leaf that keeps its values, which is `known` if that is still the storage's.
      def leaf(layout, type, known)
        collect_copies if @copies
        # A kernel that keeps the buffer as an argument can write to it without notice.
        return glance(layout, type).tap { |leaf| leaf.detach(@engine) } if @is_lent && BufferPool.bound?(@buffer)
        return known if known && known.source == @snapshot

        @engine.lock.synchronize { new_reader(layout, type) }
      end

      def share = tap { @shared = true }

      # Returns the buffer to the pool now, unless a view or an expression may still need it.
      def release
        @buffer.release unless @shared || @snapshot
      end

      private

      def buffer_to_write = buffer.tap { preserve if @snapshot }

      def new_reader(layout, type)
        @readers = [] unless @snapshot
        leaf = Nodes::Leaf.new(@snapshot ||= Snapshot.new(@buffer), layout, type)
        @readers = @readers.size < MAX_READERS ? @readers << leaf : nil if @readers
        leaf
      end

      def preserve
        if @readers && @readers.sum { |leaf| leaf.layout.size * Types.size(leaf.type) } < @buffer.size
          @readers.each { |leaf| leaf.detach(@engine) }
        else
          whole = Nodes::Leaf.new(@snapshot, Layout.dense([@buffer.count]), @buffer.element_type)
          @snapshot.buffer = Fusion.evaluate(@engine, whole)
        end
        @snapshot = @readers = nil
      end
    end

    private_constant :Storage
  end
end
