# frozen_string_literal: true

module OpenCL
  class NDArray
    # Going through an array in Ruby. The elements are read first, all at once, and the block runs on the host.
    module Iteration
      # Yields each element in row-major order.
      def each(&)
        return to_enum { size } unless block_given?

        tap { elements.each(&) }
      end

      # Yields each element, and then its position along each axis.
      def each_with_index
        return to_enum(__method__) { size } unless block_given?

        strides = Shapes.strides(shape)
        each.with_index { |value, at| yield value, *strides.zip(shape).map { |stride, length| at / stride % length } }
        self
      end

      # An array of this shape and type, with what the block gives for each element.
      def map(&) = block_given? ? like_this(each.map(&)) : to_enum(__method__) { size }

      # The same, where the block is given what `each_with_index` yields.
      def map_with_index(&) = block_given? ? like_this(each_with_index.map(&)) : to_enum(__method__) { size }

      # Yields a view for each position along an axis, or of a vector each number.
      def each_over_axis(axis = 0)
        axis = axis_index(axis)
        return to_enum(__method__, axis) { shape[axis] } unless block_given?

        tap { shape[axis].times { |position| yield along(axis, position).extract } }
      end

      private

      def like_this(values) = NDArray.from(values, type: element_type, shape:, context:)
    end
  end
end
