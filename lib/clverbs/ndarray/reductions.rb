# frozen_string_literal: true

module OpenCL
  class NDArray
    # Reductions. Each gives a Ruby number for the whole array, or an array for some axes, which come first or as
    # `axis:`. `keepdims:` leaves what was reduced as axes of size 1.
    module Reductions
      # What a sum and a product take in place of a NaN that is skipped, and the extremes in place of one.
      NEUTRAL = { sum: 0, prod: 1, min: ::Float::INFINITY, argmin: ::Float::INFINITY, max: -::Float::INFINITY,
                  argmax: -::Float::INFINITY }.freeze
      private_constant :NEUTRAL

      # `nan: true` skips NaNs. That of integers is :long or :ulong, and wraps.
      %i[sum prod].each do |name|
        define_method(name) do |*axes, axis: nil, keepdims: false, nan: false|
          axes = named_axes(axes, axis)
          settle(terms_of(name, nan).reduce(name, axes, keepdims), axes, keepdims)
        end
      end

      # A NaN wins, unless `nan: false` skips it. A position is the first, counted through the axes that are reduced.
      %i[min max argmin argmax].each do |name|
        define_method(name) do |*axes, axis: nil, keepdims: false, nan: true|
          axes = named_axes(axes, axis)
          settle(extreme(name, axes, keepdims, nan), axes, keepdims)
        end
      end

      # As `argmin` and `argmax`, but each position is counted through the whole array, as `take` wants it.
      { min_index: :min, max_index: :max }.each do |name, best|
        define_method(name) do |*axes, axis: nil, keepdims: false, nan: true|
          axes = named_axes(axes, axis)
          wanted = extreme(best, axes, true, nan)
          places = (eq(wanted) | (isnan & wanted.isnan)).where(flat_positions, size)
          settle(places.reduce(:min, axes, keepdims), axes, keepdims)
        end
      end

      # Both `min` and `max`, in one pass.
      def minmax(*axes, axis: nil, keepdims: false, nan: true)
        axes = named_axes(axes, axis)
        both = %i[min max].map { |name| extreme(name, axes, keepdims, nan) }
        axes || keepdims ? both : OpenCL.evaluate(*both).map { |one| settle(one, nil, false) }
      end

      # The greatest element less the least. That of signed integers is unsigned, and so cannot overflow.
      def ptp(...)
        least, greatest = minmax(...)
        range = greatest - least
        range.is_a?(NDArray) && integer? ? range.as(Types::UNSIGNED[element_size]) : range
      end

      # How many elements are not zero.
      def count_true(*axes, axis: nil, keepdims: false) = as(:bool).sum(*axes, axis:, keepdims:)

      # How many elements are zero.
      def count_false(...) = eq(0).count_true(...)
      alias count count_true

      # Whether an element is not zero: true or false, or a mask.
      def any?(...) = count_true(...) >= 1

      # Whether every element is zero.
      def none?(...) = count_true(...) < 1

      # Whether no element is zero.
      def all?(...) = count_false(...) < 1

      protected

      # Always an array, and lazy.
      def reduce(name, axes, keepdims)
        return reduce_parts(name, axes, keepdims) if complex?
        return in_floats { |floats| floats.reduce(name, axes, keepdims) } if element_type == :half
        return native_reduce(name, 0, ndim, keepdims) unless axes
        return native_reduce(name, axes.first.to_i, axes.size, keepdims) if neighbours?(axes)

        reduced = with_last(axes).reduce(name, [*(ndim - axes.size)...ndim], false)
        keepdims ? reduced.reshape(kept_shape(axes)) : reduced
      end

      def without_nan(name) = integer? ? self : isnan.where(NEUTRAL[name], self)

      private

      # A new result, as a Ruby number if it is of the whole array.
      def settle(result, axes, keepdims) = axes || keepdims ? result : result.number.tap { result.release }

      def terms_of(name, skips_nan) = (skips_nan ? without_nan(name) : self).as(Types.sum(element_type))

      def extreme(name, axes, keepdims, nan_wins)
        check_some(name, axes)
        return reduce(name, axes, keepdims) if nan_wins || integer?

        found = without_nan(name).reduce(name, axes, keepdims)
        name.start_with?("arg") ? found : isnan.reduce(:min, axes, keepdims).where(::Float::NAN, found)
      end

      def check_some(name, axes)
        return unless length_along(axes).zero?

        raise ShapeError, "an array of shape #{shape} has no #{name}#{" along axis #{axes.join(" and ")}" if axes}"
      end
    end
  end
end
