# frozen_string_literal: true

module OpenCL
  class NDArray
    # Where an array's elements lie in its storage. Strides and the offset count elements.
    class Layout
      # How many shapes `dense` remembers.
      MOST_SHARED = 1024
      @shared = {}

      attr_reader :shape, :offset, :size

      # Row-major, with no gaps. Equal shapes nearly always get the same object, which is far quicker to compare.
      def self.dense(shape)
        @shared.clear if @shared.size > MOST_SHARED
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

      private

      def dense_strides = shape.each_index.map { |axis| Shapes.count(shape.drop(axis + 1)) }

      # The axes that `indices` leave out are taken whole.
      def for_every_axis(indices)
        extra = shape.size - (indices.size - indices.count(:new))
        raise IndexError, "#{indices} are too many indices for the shape #{shape}" if extra.negative?

        indices + ([true] * extra)
      end
    end

    # What one index selects along an axis.
    module Index
      class << self
        # The first position, how many are taken (nil if the axis goes), and the step.
        def resolve(index, axis, shape)
          length = shape[axis]
          found = case index
                  when true then [0, length, 1]
                  when Integer then [index % length, nil, 0] if (-length...length).cover?(index)
                  when Range then span(index, 1, length)
                  when Enumerator::ArithmeticSequence then span(index, index.step, length)
                  else raise IndexError, "#{index.inspect} is not an index, for the shape #{shape}"
                  end
          found or raise IndexError, "the index #{index.inspect} is outside axis #{axis} of the shape #{shape}"
        end

        private

        # As with an Array, a range may end past the axis but not start there.
        def span(range, step, length)
          return unless [range.begin, range.end, step].compact.all?(Integer)

          first, last = bounds(range, step, length)
          step.positive? ? rising(first || 0, last || length, step, length) : falling(first, last || 0, step, length)
        end

        # Both ends counted from the start, and inclusive. An open end is nil.
        def bounds(range, step, length)
          first, last = [range.begin, range.end].map { |bound| bound&.negative? ? bound + length : bound }
          [first, last && range.exclude_end? ? last - (step <=> 0) : last]
        end

        def rising(first, last, step, length)
          [first, [(([last, length - 1].min - first) / step) + 1, 0].max, step] if first.between?(0, length)
        end

        def falling(first, last, step, length)
          return if first&.negative?

          first = [first || length, length - 1].min
          [first, [(([last, 0].max - first) / step) + 1, 0].max, step]
        end
      end
    end

    private_constant :Layout
    private_constant :Index
  end
end
