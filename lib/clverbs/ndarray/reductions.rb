# frozen_string_literal: true

module OpenCL
  class NDArray
    # Reductions, into which a pending expression is fused. Each gives a Ruby number for the whole array, or an array
    # for an `axis:`; `keepdims:` leaves what was reduced as axes of size 1.
    module Reductions
      # The sum of the elements. That of integers is :long or :ulong, and wraps.
      def sum(axis: nil, keepdims: false) = reduce(:sum, Types::SUMS[@element_type], axis, keepdims)

      # The least element, or NaN if there is one.
      def min(axis: nil, keepdims: false) = extreme(:min, element_type, axis, keepdims)

      # The greatest element, or NaN if there is one.
      def max(axis: nil, keepdims: false) = extreme(:max, element_type, axis, keepdims)

      # The first position of the least element, counted along the axis or through the whole array.
      def argmin(axis: nil, keepdims: false) = extreme(:argmin, :long, axis, keepdims)

      # The first position of the greatest element, counted as by `argmin`.
      def argmax(axis: nil, keepdims: false) = extreme(:argmax, :long, axis, keepdims)

      # The arithmetic mean. That of integers is :double, where the device has doubles.
      def mean(axis: nil, keepdims: false)
        type = Types.float?(element_type) ? element_type : Types.widest_real(engine)
        reduce(:sum, type, axis, keepdims) / length_along(axis).to_f
      end

      private

      def length_along(axis) = axis ? shape[axis_index(axis)] : size

      def extreme(name, type, axis, keepdims)
        if length_along(axis).zero?
          raise ShapeError, "an array of shape #{shape} has no #{name}#{" along axis #{axis}" if axis}"
        end

        reduce(name, type, axis, keepdims)
      end

      def reduce(name, type, axis, keepdims)
        axes = axis ? [axis_index(axis)] : (shape.each_index.to_a if keepdims)
        @engine.lock.synchronize do
          node = passing_node
          fusion = Fusion.of(@engine, node, node.space)
          kernel = fusion.reduction(@engine, name, type)
          next kernel.__send__(:total, fusion.arguments, @layout.size) unless axes

          reduce_axes(kernel, fusion.arguments, axes, name, type).reshape(reduced_shape(axes, keepdims))
        end
      end

      def reduce_axes(kernel, arguments, axes, name, type)
        first = axes.first || 0
        parts = [shape.take(first), shape.values_at(*axes), shape.drop(first + axes.size)]
        outer, length, inner = parts.map { |part| Shapes.count(part) }
        return NDArray.zeros(0, type:, context:) if (outer * inner).zero?

        totals = kernel.__send__(:totals, arguments, outer, length, inner)
        return wrap(totals, [outer * inner], type) unless name.start_with?("arg")

        wrap(totals, [outer * inner, 2], :long)[true, 1] / inner % length
      end

      def reduced_shape(axes, keepdims)
        shape.each_with_index.filter_map { |length, axis| axes.include?(axis) ? (1 if keepdims) : length }
      end
    end
  end
end
