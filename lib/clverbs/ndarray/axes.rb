# frozen_string_literal: true

module OpenCL
  class NDArray
    # Naming axes, and the views that operations along them take.
    module Axes
      protected

      # A view with `index` on one axis, and all of the others.
      def along(axis, index) = native_slice([*[true] * axis, index])

      private

      def axis_index(axis, count = ndim)
        return axis % count if axis.is_a?(Integer) && axis >= -count && axis < count

        raise IndexError, "an array of shape #{shape} has no axis #{axis.inspect}"
      end

      # In order, from Integers, Arrays and Ranges. Nil if none is named either way, which means all of them.
      def named_axes(positional, keyword = nil)
        if positional.empty?
          return keyword.is_a?(Integer) ? [axis_index(keyword)] : keyword && axis_list([keyword]).sort
        end

        axis_list(one_axis(positional, keyword)).sort
      end

      # Whichever of the two is given.
      def one_axis(positional, keyword)
        return positional || keyword unless positional && keyword

        raise ArgumentError, "the axis is given twice: #{positional} and axis: #{keyword}"
      end

      def axis_list(names)
        axes = names.flatten.flat_map { |name| range?(name) ? axis_range(name) : axis_index(name) }
        axes.uniq == axes ? axes : raise(IndexError, "an axis is named twice in #{names.flatten}")
      end

      def range?(index) = index.is_a?(Range) || index.is_a?(Enumerator::ArithmeticSequence)

      def axis_range(range)
        [range.begin, (range.end unless range.exclude_end? && range.end == ndim)].compact.each do |axis|
          axis_index(axis)
        end
        [*0...ndim][range]
      end

      def neighbours?(axes) = axes.empty? || axes.last - axes.first < axes.size
      def other_axes(axes) = axes ? [*0...ndim] - axes : []
      def length_along(axes) = axes ? Shapes.count(shape.values_at(*axes)) : size
      def resized(axis, length) = shape.dup.tap { |sizes| sizes[axis] = length }
      def kept_shape(axes) = shape.map.with_index { |length, axis| axes.nil? || axes.include?(axis) ? 1 : length }

      # A view in which these axes come last.
      def with_last(axes) = axes ? transpose(other_axes(axes) + axes) : self

      # The same with those as one axis, which may take a copy.
      def lines(axes) = with_last(axes).reshape(*shape.values_at(*other_axes(axes)), length_along(axes))
    end

    private_constant :Axes
  end
end
