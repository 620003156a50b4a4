# frozen_string_literal: true

module OpenCL
  class NDArray
    # Reductions. Each gives a Ruby number for the whole array, or an array for an `axis:`; `keepdims:` leaves what was
    # reduced as axes of size 1.
    module Reductions
      # The sum of the elements. That of integers is :long or :ulong, and wraps.
      def sum(axis: nil, keepdims: false) = as(Types::SUMS[element_type]).reduce(:sum, axis, keepdims)

      # The least element, or NaN if there is one.
      def min(axis: nil, keepdims: false) = extreme(:min, axis, keepdims)

      # The greatest element, or NaN if there is one.
      def max(axis: nil, keepdims: false) = extreme(:max, axis, keepdims)

      # The first position of the least element, counted along the axis or through the whole array.
      def argmin(axis: nil, keepdims: false) = extreme(:argmin, axis, keepdims)

      # The first position of the greatest element, counted as by `argmin`.
      def argmax(axis: nil, keepdims: false) = extreme(:argmax, axis, keepdims)

      # The arithmetic mean. That of integers is :double, where the device has doubles.
      def mean(axis: nil, keepdims: false)
        (real? ? self : as(Types.widest_real(engine))).reduce(:sum, axis, keepdims) / length_along(axis).to_f
      end

      protected

      def reduce(name, axis, keepdims)
        return native_reduce(name, axis_index(axis), 1, keepdims) if axis

        total = native_reduce(name, 0, ndim, keepdims)
        keepdims ? total : total.number.tap { total.release }
      end

      private

      def length_along(axis) = axis ? shape[axis_index(axis)] : size

      def extreme(name, axis, keepdims)
        if length_along(axis).zero?
          raise ShapeError, "an array of shape #{shape} has no #{name}#{" along axis #{axis}" if axis}"
        end

        reduce(name, axis, keepdims)
      end
    end
  end
end
