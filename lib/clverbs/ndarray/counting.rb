# frozen_string_literal: true

module OpenCL
  class NDArray
    # Counting and finding values.
    module Counting
      # How often each of 0, 1, 2 and so on occurs along the last axis, or else the sum of the `weights` in its places.
      def bincount(given = nil, weights: given, minlength: 0)
        raise TypeError, "bincount counts integers, not #{element_type}s" unless integer?

        least, greatest = least_and_greatest
        raise ArgumentError, "bincount counts from 0, and cannot count #{least}" if least&.negative?

        bins = [(greatest || -1) + 1, Check.within(0.., minlength, :minlength)].max
        rows = shape[...-1]
        places = rows.empty? ? self : (steps(Shapes.count(rows)).reshape(*rows, 1) * bins) + as(:long)
        places.tally(rows + [bins], weights)
      end

      # The distinct elements in ascending order, with one NaN at most. Each option adds an array to the result: where
      # each is first found, which of them each element is, and how often each occurs.
      def unique(return_index: false, return_inverse: false, return_counts: false)
        order = flatten.argsort if [return_index, return_inverse].any?
        sorted = order ? gather(order, ndim) : flatten.sort
        is_first = sorted.starts_of_runs
        more = []
        more << order[is_first] if return_index
        more << order.new_zeros.put(order, is_first.cumsum - 1).reshape(shape) if return_inverse
        more << is_first.where.append(size).diff if return_counts
        more.empty? ? sorted[is_first] : [sorted[is_first], *more]
      end

      # The places in this sorted vector at which `values` would keep it sorted: the first such, or with `side: :right`
      # the last. A number gives an Integer.
      def searchsorted(values, side: :left)
        Check.known("side", side, %i[left right])
        raise ShapeError, "searchsorted searches a vector, not an array of shape #{shape}" unless ndim == 1

        is_number = values.is_a?(Numeric)
        values = operand(values)
        places = bisect(is_number ? [] : values.shape) { |found| precedes?(found, values, side) }
        is_number ? places.to_i : places
      end

      protected

      # Of positions that are known to be inside an array of this shape, counted through all of it.
      def tally(sizes, weights)
        weights = weights ? array_operand(weights) : typed(1, :long)
        unless weights.ndim.zero? || weights.shape == shape
          raise ShapeError, "weights of shape #{weights.shape} do not fit the shape #{shape}"
        end

        type = weights.ndim.zero? && weights.element_type == :long ? :long : widest(weights.element_type)
        NDArray.zeros(sizes, type:, context:).tap { |sums| sums.add_rows(self, sizes.size, weights) }
      end

      # Of a sorted vector.
      def starts_of_runs = steps(size).eq(0) | (ne(roll(1)) & ~roll(1).isnan)

      private

      def widest(type) = Types.available(Types.promote(type, :double), engine)

      # For each of an array of searches, how many elements the block holds for. It holds for those that come first.
      def bisect(sizes)
        (0...size.bit_length).reverse_each.reduce(NDArray.zeros(sizes, type: :long, context:)) do |counts, bit|
          more = counts + (1 << bit)
          (more.le(size) & yield(gather(more - 1, 1))).where(more, counts)
        end
      end

      # NaN sorts last.
      def precedes?(found, values, side)
        is_nan = values.is_a?(NDArray) ? values.isnan : typed(values.to_f.nan?, :bool)
        side == :left ? found.lt(values) | (is_nan & ~found.isnan) : found.le(values) | is_nan
      end
    end
  end
end
