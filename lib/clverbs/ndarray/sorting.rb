# frozen_string_literal: true

require_relative "radix_sort"

module OpenCL
  class NDArray
    # Stable sorts, with NaNs last. Without an axis they take all the elements in row-major order, and keep the shape.
    module Sorting
      # A new array with the elements in ascending order.
      def sort(along = nil, axis: nil) = sorted(one_axis(along, axis), indexed: false)

      # The :long positions that `sort` would take its elements from: along the axis, or else in the flattened array.
      def argsort(along = nil, axis: nil) = sorted(one_axis(along, axis), indexed: true)
      alias sort_index argsort

      protected

      def sort_rows(length, indexed:)
        return in_floats { |floats| floats.sort_rows(length, indexed:) } if element_type == :half

        check_ordered(:sort)
        type = indexed ? :long : element_type
        return wrap(engine.allocate(0, indexed ? :long : c_type), shape, type) if empty?

        wrap(RadixSort.of(engine, c_type, indexed:).call(dense, size, length), shape, type)
      end

      private

      def sorted(axis, indexed:)
        return sort_rows(size, indexed:) if axis.nil?

        axis = axis_index(axis)
        return sort_rows(shape[axis], indexed:) if shape.drop(axis + 1).all?(1)

        swapaxes(axis, -1).sort_rows(shape[axis], indexed:).swapaxes(axis, -1).dup
      end
    end
  end
end
