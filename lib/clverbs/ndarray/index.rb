# frozen_string_literal: true

module OpenCL
  class NDArray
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
                  else raise IndexError, refusal(index, shape)
                  end
          found or raise IndexError, "the index #{index.inspect} is outside axis #{axis} of the shape #{shape}"
        end

        private

        def refusal(index, shape)
          return Scalars.stray_truth(index, "an index") if index == false

          "#{index.inspect} is not an index, for the shape #{shape}"
        end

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

    private_constant :Index
  end
end
