# frozen_string_literal: true

module OpenCL
  class NDArray
    # Where an array's elements lie in its storage. Strides and the offset count elements.
    class Layout
      # How many shapes `dense` remembers.
      MAX_SHARED = 1024
      @shared = {}

      attr_reader :shape, :offset, :size

      # Row-major, with no gaps. Equal shapes nearly always get the same object, which is far quicker to compare.
      def self.dense(shape)
        @shared.clear if @shared.size > MAX_SHARED
        @shared[shape.freeze] ||= new(shape, nil, 0)
      end

      def initialize(shape, strides, offset)
        @shape = shape.freeze
        @offset = offset
        @size = Shapes.count(shape)
        @steps = strides
        @contiguous = strides.nil? || size.zero? ||
                      shape.zip(strides, dense_strides).all? { |length, own, dense| length == 1 || own == dense }
      end

      # Of two dense layouts, the one that both stretch to.
      def broadcast(other) = @shape.empty? ? other : Layout.dense(Shapes.broadcast(@shape, other.shape))

      def contiguous? = @contiguous

      # Whether the elements are just what a kernel finds at the start of the buffer.
      def plain? = @contiguous && @offset.zero?

      # The dense layout of its shape.
      def space = @space ||= Layout.dense(@shape)

      def steps = @steps ||= dense_strides

      # The strides with which it stretches to a `target` shape.
      def steps_for(target)
        ([0] * (target.size - shape.size)) + shape.zip(steps).map { |length, step| length == 1 ? 0 : step }
      end

      # False if it is plain from the strides that no element is in both.
      def may_overlap?(other)
        return false if size.zero? || other.size.zero? || extent.max < other.extent.min || other.extent.max < extent.min

        spacing = [*moving_steps, *other.moving_steps].reduce(0, :gcd)
        spacing.zero? || ((offset - other.offset) % spacing).zero?
      end

      # Of a contiguous layout: the same elements in another shape.
      def reshape(sizes) = offset.zero? ? Layout.dense(sizes) : Layout.new(sizes, nil, offset)

      def transpose(axes) = Layout.new(shape.values_at(*axes), steps.values_at(*axes), offset)

      # The view that `indices` select: Integers, Ranges, stepped Ranges, true for a whole axis, and :new for a new one.
      def slice(indices)
        axis = -1
        start = offset
        kept = for_every_axis(indices).filter_map do |index|
          next [1, 0] if index == :new

          first, length, step = Index.resolve(index, axis += 1, shape)
          start += first * steps[axis]
          [length, step * steps[axis]] if length
        end
        sizes = Shapes.check(kept.map(&:first))
        Layout.new(sizes, kept.map(&:last), sizes.include?(0) ? 0 : start)
      end

      protected

      def moving_steps = steps.reject.with_index { |_, axis| shape[axis] == 1 }

      # The least and the greatest place of an element.
      def extent = shape.zip(steps).map { |n, step| [0, (n - 1) * step].minmax }.push([offset] * 2).transpose.map(&:sum)

      private

      def dense_strides = shape.each_index.map { |axis| Shapes.count(shape.drop(axis + 1)) }

      # The axes that `indices` leave out are taken whole.
      def for_every_axis(indices)
        extra = shape.size - (indices.size - indices.count(:new))
        raise IndexError, "#{indices} are too many indices for the shape #{shape}" if extra.negative?

        indices + ([true] * extra)
      end
    end

    private_constant :Layout
  end
end
