# frozen_string_literal: true

module OpenCL
  class NDArray
    # Views of the same elements in another shape or order.
    module Rearranging
      # The elements in another shape, in which one size may be -1 or nil for whatever is left. It is a view if they
      # lie in order, and otherwise a copy.
      def reshape(*sizes) = native_reshape(Shapes.resolve(sizes.flatten, shape))

      # All the elements along one axis, as `reshape` gives them.
      def flatten = native_reshape([size])

      # A view of the whole.
      def view = native_slice([])

      # A view with the axes in this order, or reversed.
      def transpose(*axes) = native_transpose(axes.empty? ? axes : axes.flatten.map { |axis| axis_index(axis) })

      # A view in which two axes have changed places.
      def swapaxes(one, other)
        one, other = [one, other].map { |axis| axis_index(axis) }
        native_transpose(Array.new(ndim) { |axis| { one => other, other => one }.fetch(axis, axis) })
      end

      # A view with a new axis of size 1, which has this place among the result's.
      def expand_dims(axis) = along(axis_index(axis, ndim + 1), :new)

      # A view without these axes of size 1, or without all such.
      def squeeze(*axes, axis: nil)
        axes = named_axes(axes, axis) || (0...ndim).select { |one| shape[one] == 1 }
        raise ShapeError, "only an axis of size 1 can go, unlike #{axes} of #{shape}" unless length_along(axes) == 1

        native_slice(Array.new(ndim) { |one| axes.include?(one) ? 0 : true })
      end

      # A view that runs backwards along these axes, or along all.
      def reverse(*axes, axis: nil)
        axes = named_axes(axes, axis)
        native_slice(Array.new(ndim) { |one| axes.nil? || axes.include?(one) ? (..0).step(-1) : true })
      end
      alias flip reverse

      # A view with the rows in reverse order.
      def flipud = reverse(0)

      # A view with the columns in reverse order.
      def fliplr = reverse(1)

      # A view that is turned by quarters, from the first of two axes towards the second.
      def rot90(quarters = 1, axes = [0, 1])
        first, second = axis_list(axes)
        case Check.typed(quarters, Integer) % 4
        when 0 then view
        when 1 then swapaxes(first, second).reverse(first)
        when 2 then reverse(first, second)
        else swapaxes(first, second).reverse(second)
        end
      end

      # Whether the elements lie in row-major order, with no gaps.
      def contiguous? = native_contiguous

      # Whether they lie so in column-major order.
      def fortran_contiguous? = transpose.contiguous?
    end
  end
end
