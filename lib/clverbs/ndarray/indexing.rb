# frozen_string_literal: true

module OpenCL
  class NDArray
    # Views and assignment.
    module Indexing
      # A view, or with an Integer for each axis a Ruby number. One :bool array selects where it is set, and one array
      # of integers takes those positions of the first axis; both of these copy.
      def [](*indices)
        return pick(index_array(indices.first)) if array_index?(indices)

        part = layout.slice(indices)
        part.shape.empty? ? glimpse(part).to_a : view(part)
      end

      # Stores `value` in what the indices select, or where one :bool array is set.
      def []=(*indices, value)
        check_not_frozen
        array_index?(indices) ? store_where(operand(indices.first), value) : glimpse(layout.slice(indices)).store(value)
      end

      # Sets the elements from an array, broadcast and cast, or from Ruby's numbers, which must fit the type.
      def store(value)
        check_not_frozen
        node = as_elements(value).fitted_to(shape).operand_node
        engine.lock.synchronize { storage.store(node, layout) }
        self
      end
      alias fill store

      # The elements in another shape, in which one size may be -1 or nil for whatever is left. It is a view if they
      # lie in order, and otherwise a copy.
      def reshape(*sizes)
        wanted = Shapes.resolve(sizes.flatten, shape)
        layout.contiguous? ? view(layout.reshape(wanted)) : wrap(dense, wanted, element_type)
      end

      # All the elements along one axis, as `reshape` gives them.
      def flatten = reshape(size)

      # A view with the axes in this order, or reversed.
      def transpose(*axes)
        order = axes.empty? ? shape.each_index.reverse_each.to_a : axes.flatten.map { |axis| axis_index(axis) }
        is_order = order.sort == shape.each_index.to_a
        raise ShapeError, "#{axes} are not an order of the axes of the shape #{shape}" unless is_order

        view(layout.transpose(order))
      end

      protected

      # This array, if it broadcasts to `target` without changing that.
      def fitted_to(target)
        return without_first_axis.fitted_to(target) if ndim > target.size && shape[0] == 1
        return self if Shapes.fits?(shape, target)

        raise ShapeError, "an array of shape #{shape} cannot be stored in one of shape #{target}"
      end

      private

      def without_first_axis = view(layout.slice([0]))

      # What is to be stored, as an array of this one's type.
      def as_elements(value)
        return NDArray.full([], value, type: element_type, context:) if value.is_a?(Numeric) || Scalars.truth?(value)

        value.is_a?(Array) ? NDArray.from(value, type: element_type, context:) : operand(value).cast_to(element_type)
      end

      def array_index?(indices)
        index = indices.first
        indices.size == 1 && (index.is_a?(NDArray) || index.is_a?(Array) || HostData.numo?(index))
      end
    end
  end
end
