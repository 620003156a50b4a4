# frozen_string_literal: true

module OpenCL
  class NDArray
    # What is made of prefix scans: running sums, and selection by a mask.
    module Scanning
      # The running sums along an axis, or else over all the elements in row-major order, in an array of the same
      # shape. Integers are summed as :long or :ulong.
      def cumsum(axis: nil)
        terms = as(Types::SUMS[element_type])
        axis ? terms.scan(axis_index(axis)) : terms.flatten.scan(0).reshape(shape)
      end

      protected

      def scan(axis) = native_scan(axis)

      # Of a mask: a buffer of `type` with the C expression `value` for each `i` that is set, and how many those are.
      def compact(type, value, sources = {})
        count = empty? ? 0 : evaluate.ne(0).sum
        kept = engine.allocate(count, type)
        return [kept, count] if count.zero?

        # Narrow places halve the local memory. The room is checked since another thread may write to the mask.
        scan = scan_kernel(type: size < 1 << 32 ? :uint : :ulong,
                           arguments: ["const #{c_type} *mask, ulong room, #{type} *kept", *sources.keys].join(", "),
                           input: "mask[i] != 0",
                           output: "if (item != prev_item && item <= room) kept[prev_item] = #{value}")
        scan.call(dense, count, kept, *sources.values, count: size)
        [kept, count]
      end

      private

      # The elements where a mask of the same shape is set, in row-major order.
      def select_by(mask)
        kept, count = mask.compact(c_type, "x[i]", { "const #{c_type} *x" => dense })
        wrap(kept, [count], element_type)
      end

      # The flat indices of the elements that are not zero.
      def true_indices
        kept, count = compact(:long, "i")
        wrap(kept, [count], :long)
      end

      def scan_kernel(**text) = engine.cached([ScanKernel, text]) { ScanKernel.new(**text, context: engine.context) }
    end
  end
end
