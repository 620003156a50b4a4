# frozen_string_literal: true

require_relative "scatter"

module OpenCL
  class NDArray
    # Gathering and scattering. A *row* is a place that is counted through an array's first axes, whose number is the
    # *depth*, and has all the elements along the rest.
    module Rows
      protected

      # A row that is outside the array gives some other.
      def gather(rows, depth)
        in_storage(rows, depth) { |whole, places| return whole.gather(places, 1) }
        table = depth == 1 ? self : native_reshape([Shapes.count(shape.take(depth)), *shape.drop(depth)])
        table.__send__(:native_gather, rows.as(:long))
      end

      def store_rows(rows, depth, values, distinct: false) = tap { scatter(rows, depth, values)&.store(distinct:) }

      def add_rows(rows, depth, values)
        tap { element_size < 4 ? add_narrow_rows(rows, depth, values) : scatter(rows, depth, values)&.add }
      end

      # Nil if there is nothing to write.
      def scatter(rows, depth, values)
        check_not_frozen
        selected = rows.shape + shape.drop(depth)
        values = as_elements(values).fitted_to(selected)
        return if selected.include?(0)

        in_storage(rows, depth) { |whole, places| return whole.scatter(places, 1, values) }
        values = values.broadcast_to(selected) unless values.shape == selected || (values.size == 1 && !complex?)
        Scatter.new(engine, self, Shapes.count(shape.take(depth)), *OpenCL.evaluate(apart(rows), apart(values)))
      end

      private

      def apart(other) = native_may_share(other) ? other.dup : other.dense

      # A kernel would need a copy of a strided view. If the rows are few, this yields what it is a view of instead, and
      # the places of their elements there.
      def in_storage(rows, depth)
        return if native_plain || 4 * rows.size >= Shapes.count(shape.take(depth))

        whole, offset, strides = native_storage
        return unless whole

        rows = rows.as(:long).reshape(*rows.shape, *[1] * (ndim - depth))
        coordinates = coordinates_of(rows, shape.take(depth)) + grid.drop(depth)
        distances = coordinates.zip(strides).map { |positions, stride| positions * stride }
        yield whole, distances.reduce(:+) + offset
      end

      # Devices add no narrow numbers atomically, so each row's values are summed in a wider type first.
      def add_narrow_rows(rows, depth, values)
        distinct, numbers = rows.unique(return_inverse: true)
        sums = gather(distinct, depth).as(real? ? :float : :int).add_rows(numbers, 1, as_elements(values))
        store_rows(distinct, depth, sums, distinct: true)
      end
    end

    private_constant :Rows
  end
end
