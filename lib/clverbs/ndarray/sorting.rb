# frozen_string_literal: true

require_relative "radix_sort"

module OpenCL
  class NDArray
    # Stable sorts, with NaNs last. Without an axis they take all the elements in row-major order, and keep the shape.
    module Sorting
      # A new array with the elements in ascending order.
      def sort(axis: nil) = sorted(axis, indexed: false)

      # The :long positions that `sort` would take its elements from: along the axis, or else in the flattened array.
      def argsort(axis: nil) = sorted(axis, indexed: true)
      alias sort_index argsort

      protected

      def sort_rows(length, indexed:)
        type = indexed ? :long : element_type
        return wrap(engine.allocate(0, indexed ? :long : c_type), shape, type) if empty?

        wrap(RadixSort.of(engine, c_type, indexed:).call(dense, size, length), shape, type)
      end

      private

      def sorted(axis, indexed:)
        return sort_rows(size, indexed:) if axis.nil?

        axis = axis_index(axis)
        return sort_rows(shape[axis], indexed:) if shape.drop(axis + 1).all?(1)

        # Exchanging two axes is its own inverse.
        axes = [*0...ndim]
        axes[axis], axes[-1] = axes[-1], axes[axis]
        transpose(*axes).sort_rows(shape[axis], indexed:).transpose(*axes).dup
      end
    end
  end
end
