# frozen_string_literal: true

module OpenCL
  class NDArray
    # Checking positions, and turning them into Rows.
    module Positions
      protected

      # Finding them waits for the device, so they are remembered until the array changes.
      def least_and_greatest
        version = native_version
        known, ends = @ends
        return ends if version && version == known

        (empty? ? [] : minmax).tap { |found| remember_ends(found, version) unless frozen? }
      end

      def remember_ends(ends, version = native_version) = @ends = [version, ends]

      private

      def index_array(index)
        return array_operand(index) unless index.is_a?(Array) || index.is_a?(Integer)

        numbers = [index].flatten
        positions = NDArray.from(index, type: (:long if numbers.empty?), context:)
        positions.tap { positions.remember_ends(numbers.minmax) if numbers.all?(Integer) && numbers.any? }
      end

      # The positions along an axis, or else through all the elements, with none counted from the end.
      def checked_positions(index, axis)
        positions = index_array(index)
        if positions.element_type == :bool || !Types.integer?(positions.element_type) || (axis && ndim.zero?)
          raise IndexError, "an array of #{positions.element_type} is not an index, for the shape #{shape}"
        end

        length = axis ? shape[axis] : size
        least, = check_inside(positions.least_and_greatest, length, axis)
        least.to_i.negative? ? positions.lt(0).where(positions.as(:long) + length, positions) : positions
      end

      def check_inside(positions, length, axis)
        odd = positions.grep_v(-length...length).first or return positions

        raise IndexError, "the index #{odd} is outside #{"axis #{axis} of " if axis}the shape #{shape}"
      end

      # Those with any position on the axes before `axis`, and then one of the `positions`, which are below `length`.
      def rows_along(axis, positions, length = shape[axis])
        return positions if axis.zero?

        outer = shape.take(axis)
        (steps(Shapes.count(outer)).reshape(*outer, *[1] * positions.ndim) * length) + positions.as(:long)
      end

      # Those at these positions along each of the first axes, which are broadcast.
      def rows_at(coordinates)
        coordinates.zip(shape).reduce(nil) do |rows, (positions, length)|
          rows ? (rows * length) + positions.as(:long) : positions.as(:long)
        end
      end

      # The other way: the positions along axes of these sizes.
      def coordinates_of(rows, sizes) = Shapes.strides(sizes).zip(sizes).map { |stride, length| rows / stride % length }

      def flat_positions = steps(size).reshape(shape)

      # Each axis's own positions, in shapes that broadcast to this array's.
      def grid = shape.map.with_index(1) { |length, axes| steps(length, ndim - axes) }
    end

    private_constant :Positions
  end
end
