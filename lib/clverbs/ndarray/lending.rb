# frozen_string_literal: true

module OpenCL
  class NDArray
    # How a Storage gives its views to a script's kernels. One that does not start its buffer and lie in order is
    # given as a copy, which is kept in step with the storage for as long as a kernel has it.
    module Lending
      # It is open until the launch or `set_arg` has returned. If the kernel may write to it, `original` has what the
      # copy started with.
      KernelCopy = ::Struct.new(:copy, :original, :layout, :type, :open) do
        def leaf(buffer) = Nodes::Leaf.new(Storage::Snapshot.new(buffer), layout.space, type)
        def in_use? = open || BufferPool.bound?(copy)
      end

      # A buffer with the view's elements from its start.
      def lend(layout, type, writable)
        own = writable ? buffer_to_write : buffer
        open_for_writing(layout, type) if writable
        layout.plain? ? own : lend_copy(layout, type, writable)
      end

      # For when the launch or `set_arg` that a view was lent to has returned.
      def take_back(layout)
        @copies&.each { |lent| lent.open = false if lent.layout.equal?(layout) }
        buffer
        close_for_writing(layout) if @being_written
      end

      private

      def lend_copy(layout, type, writable)
        copy = Fusion.evaluate(@engine, glance(layout, type))
        original = @engine.allocate(layout.size, Types.stored(type)) if writable
        (@copies ||= []) << KernelCopy.new(copy, original, layout, type, true).tap { |lent| mark_unchanged(lent) }
        copy
      end

      # A copy is written back after the kernel, which would undo what that wrote there by another way.
      def open_for_writing(layout, type)
        @being_written = {}.compare_by_identity unless @launch.equal?(Arguments.launch)
        @launch = Arguments.launch
        if @being_written.each_key.any? { |other| conflict?(layout, other) }
          raise ArgumentError, "two of the kernel's arguments are overlapping views, and it may write to both: " \
                               "declare one `const`, or pass its `dup`"
        end
        @is_lent ||= layout.plain?
        @being_written[layout] = type
      end

      def close_for_writing(layout)
        type = @being_written.delete(layout) or return
        return store(as_mask(layout), layout) if type == :bool

        refresh_copies if @copies && @being_written.empty?
      end

      def conflict?(one, other)
        return false if (one.plain? && other.plain?) || !one.may_overlap?(other)

        marks = NDArray.zeros(@buffer.count, type: :bool, context: @engine.context)
        marks.__send__(:glimpse, one).fill(1)
        marks.__send__(:glimpse, other).sum.positive?
      end

      # A kernel may have written any byte for true.
      def as_mask(layout)
        bytes = Storage::Snapshot.new(Fusion.evaluate(@engine, glance(layout, :uchar)))
        Nodes::Step.new(Operation.cast(:uchar, :bool), Nodes::Leaf.new(bytes, layout.space, :uchar))
      end

      def refresh_copies
        @copies.dup.each do |lent|
          Fusion.store(@engine, glance(lent.layout, lent.type), lent.copy, lent.layout.space)
          mark_unchanged(lent)
        end
      end

      # Copies back what kernels have written, and forgets the copies that no kernel has any more.
      def collect_copies
        @engine.lock.synchronize do
          Thread.handle_interrupt(Object => :never) do
            @copies.to_a.each { |lent| copy_back(lent) if BufferPool.take_launched(lent.copy) && lent.original }
            @copies = @copies.to_a.select(&:in_use?).then { |rest| rest unless rest.empty? }
          end
        end
      end

      # Only what the kernel changed is copied, since the rest may have been written by another way meanwhile.
      def copy_back(lent)
        preserve if @snapshot
        written = lent.leaf(lent.copy)
        changed = Nodes::Step.new(Operation.for(:other_bits, lent.type), written, lent.leaf(lent.original))
        Fusion.store(@engine, Nodes::Step.masked(changed, written), @buffer, lent.layout)
        mark_unchanged(lent) if lent.in_use?
      end

      # Takes the copy as it is now for the unchanged one. Our own launches on it do not count.
      def mark_unchanged(lent)
        Fusion.store(@engine, lent.leaf(lent.copy), lent.original, lent.layout.space) if lent.original
        BufferPool.take_launched(lent.copy)
      end
    end

    private_constant :Lending
  end
end
