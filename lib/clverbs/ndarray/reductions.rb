# frozen_string_literal: true

module OpenCL
  class NDArray
    # Reductions, into which a pending expression is fused. Each gives a Ruby number for the whole array, or an array
    # for an `axis:`; `keepdims:` leaves what was reduced as axes of size 1.
    module Reductions
      def sum(axis: nil, keepdims: false) = reduce(:sum, Types.sum(element_type), axis, keepdims)
      def min(axis: nil, keepdims: false) = extreme(:min, element_type, axis, keepdims)
      def max(axis: nil, keepdims: false) = extreme(:max, element_type, axis, keepdims)

      # The first position of the least element, counted along the axis or through the whole array.
      def argmin(axis: nil, keepdims: false) = extreme(:argmin, :long, axis, keepdims)
      def argmax(axis: nil, keepdims: false) = extreme(:argmax, :long, axis, keepdims)

      def mean(axis: nil, keepdims: false)
        type = Types.float?(element_type) ? element_type : Types.widest_real(engine)
        reduce(:sum, type, axis, keepdims) / (axis ? shape[axis_index(axis)] : size).to_f
      end

      private

      def extreme(name, type, axis, keepdims)
        if (axis ? shape[axis_index(axis)] : size).zero?
          raise ShapeError, "an array of shape #{shape} has no #{name}#{" along axis #{axis}" if axis}"
        end

        reduce(name, type, axis, keepdims)
      end

      def reduce(name, type, axis, keepdims)
        axes = axis ? [axis_index(axis)] : (shape.each_index.to_a if keepdims)
        engine.lock.synchronize do
          node = passing_node
          fusion = Fusion.of(engine, node, node.space)
          kernel = reduction_kernel(fusion, name, type)
          return kernel.total(fusion.arguments, node.space.size) unless axes

          reduce_axes(kernel, fusion.arguments, axes, name, type).reshape(reduced_shape(axes, keepdims))
        end
      end

      def reduction_kernel(fusion, name, type)
        engine.cached(fusion.key << name.name << type.name) do
          FusedCode.new(fusion).reduction(engine, ReductionRules.public_send(name, Types.stored(type), c_type))
        end
      end

      def reduce_axes(kernel, arguments, axes, name, type)
        first = axes.first || 0
        parts = [shape.take(first), shape.values_at(*axes), shape.drop(first + axes.size)]
        outer, length, inner = parts.map { |part| Shapes.count(part) }
        return NDArray.zeros(0, type:, context:) if (outer * inner).zero?

        totals = kernel.totals(arguments, [outer, length, inner])
        return wrap(totals, [outer * inner], type) unless name.start_with?("arg")

        wrap(totals, [outer * inner, 2], :long)[true, 1] / inner % length
      end

      def reduced_shape(axes, keepdims)
        shape.each_with_index.filter_map { |length, axis| axes.include?(axis) ? (1 if keepdims) : length }
      end
    end

    # The C of each reduction, for the type of its result and that of the elements.
    module ReductionRules
      RANKED = ReductionKernel::Accumulator.new("struct ranked", ElementType[:long], 2)

      class << self
        # Signed integers are added as unsigned ones, which wrap.
        def sum(type, _) = plain(type, type == :long ? "(ulong)a + (ulong)b" : "a + b", "0")
        def min(type, _) = plain(type, "a < b || #{nan(type, "a")} ? a : b", limit(type, "MAX"))
        def max(type, _) = plain(type, "a > b || #{nan(type, "a")} ? a : b", limit(type, "MIN"))
        def argmin(_, type) = ranked(type, "<", limit(type, "MAX"))
        def argmax(_, type) = ranked(type, ">", limit(type, "MIN"))

        private

        def plain(type, reduce, neutral) = { type:, map: "VALUE", reduce:, neutral:, preamble: "" }

        # For an integer the compiler folds this to false. Written as that, it would earn a warning.
        def nan(type, name) = "isnan(#{"(float)" unless Types.float?(type)}#{name})"

        def limit(type, which)
          return which == "MAX" ? "INFINITY" : "-INFINITY" if Types.float?(type)

          which == "MIN" && !Types.signed?(type) ? "0" : "#{type.upcase}_#{which}"
        end

        def ranked(type, sign, worst)
          macros = "#define VALUE_TYPE #{type}\n#define BEATS #{sign}\n#define IS_NAN(x) #{nan(type, "x")}\n"
          { type: RANKED, map: "ranked(VALUE, i)", reduce: "better(a, b)", neutral: "ranked(#{worst}, LONG_MAX)",
            preamble: macros + Engine.source(:ranked) }
        end
      end
    end

    private_constant :ReductionRules
  end
end
