# frozen_string_literal: true

module OpenCL
  class NDArray
    # The buffer that an array and its views share.
    #
    # An expression must see the values that its inputs had when it was written. So its leaves reach the buffer through
    # a snapshot, and before the buffer changes they are given a copy. That needs no list of the expressions, and
    # costs one copy however many there are.
    class Storage
      # Where the leaves that were made since the last change find their values. Each is equal only to itself.
      class Snapshot
        attr_accessor :buffer

        def initialize(buffer)
          @buffer = buffer
        end
      end

      # A few small views are copied each by itself, rather than the whole buffer.
      MAX_READERS = 64

      # A view that a script's kernel has been given a copy of. It is open until that launch or `set_arg` has returned.
      # If the kernel may write to it, `original` has what the copy started with.
      KernelCopy = ::Struct.new(:copy, :original, :layout, :type, :open) do
        def leaf(buffer) = Nodes::Leaf.new(Snapshot.new(buffer), layout.space, type)
      end

      def initialize(engine, buffer)
        @engine = engine
        @buffer = buffer
      end

      # The buffer, to be read at once.
      def buffer
        collect_loans if @loans
        @buffer
      end

      # Writes a node's elements to a view, and to the copies that kernels still have.
      def store(node, layout)
        Fusion.store(@engine, node, buffer_to_write, layout)
        @loans&.each do |loan|
          Fusion.store(@engine, glance(loan.layout, loan.type), loan.copy, loan.layout.space)
          mark_unchanged(loan)
        end
      end

      # A leaf that is used at once, and then dropped.
      def glance(layout, type) = Nodes::Leaf.new(self, layout, type)

      # A leaf that keeps its values, which is `known` if that is still the storage's.
      def leaf(layout, type, known)
        collect_loans if @loans
        # A kernel that keeps the buffer as an argument can write to it without notice.
        return glance(layout, type).tap { |leaf| leaf.detach(@engine) } if @lent && BufferPool.bound?(@buffer)
        return known if known && known.source == @snapshot

        @engine.lock.synchronize { new_reader(layout, type) }
      end

      # A buffer with the view's elements from its start, for a script's kernel.
      def lend(layout, type, writable)
        own = writable ? buffer_to_write : buffer
        @lent ||= writable && layout.plain?
        return own if layout.plain?

        copy = Fusion.evaluate(@engine, glance(layout, type))
        loan = KernelCopy.new(copy, (@engine.allocate(layout.size, Types.stored(type)) if writable), layout, type, true)
        mark_unchanged(loan)
        (@loans ||= []) << loan
        copy
      end

      def close_loans(layout)
        @loans&.each { |loan| loan.open = false if loan.layout.equal?(layout) }
        buffer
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

      # Copies back what kernels have written, and forgets the copies that no kernel has any more.
      def collect_loans
        @engine.lock.synchronize do
          Thread.handle_interrupt(Object => :never) do
            @loans&.each { |loan| copy_back(loan) if BufferPool.take_launched(loan.copy) && loan.original }
            out = @loans.to_a.select { |loan| still_out?(loan) }
            @loans = out.empty? ? nil : out
          end
        end
      end

      def still_out?(loan) = loan.open || BufferPool.bound?(loan.copy)

      # Only what the kernel changed is copied, since the rest may have been written by another way meanwhile.
      def copy_back(loan)
        preserve if @snapshot
        written = loan.leaf(loan.copy)
        changed = Nodes::Step.new(Operation.for(:other_bits, loan.type), written, loan.leaf(loan.original))
        Fusion.store(@engine, Nodes::Step.masked(changed, written), @buffer, loan.layout)
        mark_unchanged(loan) if still_out?(loan)
        BufferPool.take_launched(loan.copy)
      end

      # Takes the copy as it is now for the unchanged one. Our own launches on it do not count.
      def mark_unchanged(loan)
        Fusion.store(@engine, loan.leaf(loan.copy), loan.original, loan.layout.space) if loan.original
        BufferPool.take_launched(loan.copy)
      end
    end

    private_constant :Storage
  end
end
