# frozen_string_literal: true

module OpenCL
  class NDArray
    # Reading and writing the elements that masks and arrays of positions select. Positions may count from the end. One
    # that is outside the array raises IndexError at the call, and nothing is written.
    module Selection
      # The elements with these positions on each of the first axes, which are broadcast: `a.at(rows, columns)`.
      def at(*coordinates) = gather(rows_of_points(coordinates), coordinates.size).extract

      # Sets the elements that `at` would give: `a.put_at(rows, columns, values)`.
      def put_at(*coordinates, values) = store_rows(rows_of_points(coordinates), coordinates.size, values)

      # The elements at positions that count through the whole array, or else along one axis.
      def take(positions, axis: nil)
        axis &&= axis_index(axis)
        positions = checked_positions(positions, axis)
        (axis ? gather(rows_along(axis, positions), axis + 1) : gather(positions, ndim)).extract
      end

      # Sets the elements that `take` would give for positions that count through the whole array.
      def put(positions, values) = store_rows(checked_positions(positions, nil), ndim, values)

      # From each line along an axis, the elements at that line's own positions, such as `argsort` gives.
      def take_along_axis(positions, along = nil, axis: nil)
        gather(rows_in_lines(positions, axis_index(one_axis(along, axis) || -1)), ndim)
      end

      # Sets the elements that `take_along_axis` would give.
      def put_along_axis(positions, values, along = nil, axis: nil)
        store_rows(rows_in_lines(positions, axis_index(one_axis(along, axis) || -1)), ndim, values)
      end

      # Adds the values at these positions of an axis, in place. A position that is repeated gets each of its values,
      # which `a[positions] += values` would not do. A GPU adds those in any order.
      def scatter_add(positions, values, axis: 0)
        axis = axis_index(axis)
        add_rows(rows_along(axis, checked_positions(positions, axis)), axis + 1, values)
      end

      # For each axis, the positions of the elements that are not zero, as `at` takes them.
      def nonzero = coordinates_of(where, shape)

      # The flat positions of the elements that are not zero, and of those that are.
      def where2 = [where, eq(0).where]

      # The elements of `other` at the places where this array is not zero.
      def mask(other) = array_operand(other)[as(:bool)]

      protected

      def pick(axis, index)
        return check_mask(axis, index).compact(self) if index.element_type == :bool && index.ndim == ndim

        gather(*rows_selected(axis, index))
      end

      def place(axis, index, value)
        value = as_elements(value)
        is_mask = index.element_type == :bool
        return store_rows(*rows_selected(axis, index), value, distinct: is_mask) unless is_mask && value.ndim.zero?

        native_assign(value, check_mask(axis, index).reshape(*index.shape, *[1] * (ndim - axis - index.ndim)))
      end

      private

      # The rows, and how many axes they count through.
      def rows_selected(axis, index)
        return [rows_along(axis, checked_positions(index, axis)), axis + 1] unless index.element_type == :bool

        [rows_along(axis, check_mask(axis, index).where, index.size), axis + index.ndim]
      end

      def check_mask(axis, mask)
        return mask if mask.shape == shape[axis, mask.ndim]

        raise ShapeError, "a mask of shape #{mask.shape} does not fit the shape #{shape} from axis #{axis}"
      end

      def rows_of_points(coordinates)
        raise IndexError, "give positions for 1 to #{ndim} axes of #{shape}" unless coordinates.size.between?(1, ndim)

        rows_at(coordinates.map.with_index do |index, axis|
          range?(index) ? steps(shape[axis])[index] : checked_positions(index, axis)
        end)
      end

      def rows_in_lines(index, axis)
        positions = checked_positions(index, axis)
        return rows_at(grid.tap { |coordinates| coordinates[axis] = positions }) if positions.ndim == ndim

        raise ShapeError, "positions of shape #{positions.shape} need as many axes as the shape #{shape}"
      end
    end
  end
end
