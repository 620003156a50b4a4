# frozen_string_literal: true

module OpenCL
  class NDArray
    # Views and assignment.
    module Indexing
      # A view, or with an Integer for each axis a Ruby number. One :bool array selects where it is set, and one array
      # of integers takes those positions of the first axis; both of these copy.
      def [](*indices)
        return pick(index_array(indices.first)) if array_index?(indices)

        part = native_slice(indices)
        part.ndim.zero? ? part.to_a.tap { part.release } : part
      end

      # Stores `value` in what the indices select, or where one :bool array is set.
      def []=(*indices, value)
        check_not_frozen
        array_index?(indices) ? store_where(operand(indices.first), value) : peek(indices) { |part| part.store(value) }
      end

      # Sets the elements from an array, broadcast and cast, or from Ruby's numbers, which must fit the type.
      def store(value)
        check_not_frozen
        native_assign(as_elements(value).fitted_to(shape), nil)
        self
      end
      alias fill store

      # The elements in another shape, in which one size may be -1 or nil for whatever is left. It is a view if they
      # lie in order, and otherwise a copy.
      def reshape(*sizes) = native_reshape(Shapes.resolve(sizes.flatten, shape))

      # All the elements along one axis, as `reshape` gives them.
      def flatten = native_reshape([size])

      # A view with the axes in this order, or reversed.
      def transpose(*axes) = native_transpose(axes.empty? ? axes : axes.flatten.map { |axis| axis_index(axis) })

      protected

      # This array, if it broadcasts to `target` without changing that.
      def fitted_to(target)
        return native_slice([0]).fitted_to(target) if ndim > target.size && shape[0] == 1
        return self if Shapes.fits?(shape, target)

        raise ShapeError, "an array of shape #{shape} cannot be stored in one of shape #{target}"
      end

      private

      # Yields a view that no script sees, and that so must not keep `release` from freeing the elements.
      def peek(indices)
        yield part = native_slice(indices)
      ensure
        part&.release
      end

      # The extension calls this for what is no kind of index.
      def refuse_index(index)
        raise IndexError, Scalars.stray_truth(index, "an index") if false.equal?(index)

        raise IndexError, "#{index.inspect} is not an index, for the shape #{shape}"
      end

      # What is to be stored, as an array of this one's type.
      def as_elements(value)
        return NDArray.full([], value, type: element_type, context:) if value.is_a?(Numeric) || Scalars.truth?(value)

        value.is_a?(Array) ? NDArray.from(value, type: element_type, context:) : operand(value).as(element_type)
      end

      def array_index?(indices)
        index = indices.first
        indices.size == 1 && (index.is_a?(NDArray) || index.is_a?(Array) || HostData.numo?(index))
      end
    end
  end
end
