# frozen_string_literal: true

module OpenCL
  class NDArray
    # Running sums and products, and the differences that undo the former.
    module Scanning
      # The running sums along an axis, or else over all the elements in row-major order, in an array of the same
      # shape. Integers are summed as :long or :ulong. `nan: true` skips NaNs.
      def cumsum(along = nil, axis: nil, nan: false) = accumulate(:sum, one_axis(along, axis), nan)

      # The running products, as `cumsum` gives the sums.
      def cumprod(along = nil, axis: nil, nan: false) = accumulate(:prod, one_axis(along, axis), nan)

      # The differences between neighbours along an axis, taken `count` times over.
      def diff(count = 1, axis: -1)
        axis = axis_index(axis)
        Check.within(0.., count, :count).clamp(..shape[axis]).times.reduce(dup) do |values, _|
          values.along(axis, 1..) - values.along(axis, ...-1)
        end
      end

      protected

      def scan(name, axis) = complex? ? scan_parts(name, axis) : native_scan(name, axis)

      private

      def accumulate(name, axis, skips_nan)
        terms = terms_of(name, skips_nan)
        axis ? terms.scan(name, axis_index(axis)) : terms.flatten.scan(name, 0).reshape(shape)
      end
    end
  end
end
