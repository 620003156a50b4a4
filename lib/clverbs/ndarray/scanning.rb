# frozen_string_literal: true

module OpenCL
  class NDArray
    # What is made of prefix scans: running sums and products, and selection by a mask.
    module Scanning
      # The running sums along an axis, or else over all the elements in row-major order, in an array of the same
      # shape. Integers are summed as :long or :ulong. `nan: true` skips NaNs.
      def cumsum(along = nil, axis: along, nan: false) = accumulate(:sum, axis, nan)

      # The running products, as `cumsum` gives the sums.
      def cumprod(along = nil, axis: along, nan: false) = accumulate(:prod, axis, nan)

      # The differences between neighbours along an axis, taken `count` times over.
      def diff(count = 1, axis: -1)
        axis = axis_index(axis)
        Check.within(0.., count, :count).clamp(..shape[axis]).times.reduce(dup) do |values, _|
          values.along(axis, 1..) - values.along(axis, ...-1)
        end
      end

      protected

      def scan(name, axis) = complex? ? scan_parts(name, axis) : native_scan(name, axis)

      # Of a mask: a buffer of `type` with the C expression `value` for each `i` that is set, and how many those are.
      def compact(type, value, sources = {})
        count = empty? ? 0 : evaluate.sum
        kept = engine.allocate(count, type)
        return [kept, count] if count.zero?

        # Narrow places halve the local memory. The room is checked since another thread may write to the mask.
        scan = scan_kernel(type: size < 1 << 32 ? :uint : :ulong,
                           arguments: ["const uchar *mask, ulong room, #{type} *kept", *sources.keys].join(", "),
                           input: "mask[i] != 0",
                           output: "if (item != prev_item && item <= room) kept[prev_item] = #{value}")
        scan.call(dense, count, kept, *sources.values, count: size)
        [kept, count]
      end

      private

      def accumulate(name, axis, skips_nan)
        terms = terms_of(name, skips_nan)
        axis ? terms.scan(name, axis_index(axis)) : terms.flatten.scan(name, 0).reshape(shape)
      end

      # The elements where a mask of the same shape is set, in row-major order.
      def select_by(mask)
        type = Types.moved(element_type)
        kept, count = mask.compact(type, "x[i]", { "const #{type} *x" => dense })
        wrap(kept, [count], element_type)
      end

      # The flat indices of the elements that are not zero.
      def true_indices
        kept, count = as(:bool).compact(:long, "i")
        wrap(kept, [count], :long)
      end

      def scan_kernel(**text) = engine.cached([ScanKernel, text]) { ScanKernel.new(**text, context: engine.context) }
    end
  end
end
