# frozen_string_literal: true

module OpenCL
  class NDArray
    # Means, spreads and quantiles. They take axes as the reductions do. Those of integers are :double, where the device
    # has doubles, and those of halves :float.
    module Statistics
      # The arithmetic mean. `nan: true` skips NaNs, as in all that follows.
      def mean(*axes, axis: nil, keepdims: false, nan: false)
        axes = named_axes(axes, axis)
        return settle(samples.average(axes, keepdims, nan), axes, keepdims) if nan

        settle(samples.reduce(:sum, axes, keepdims), axes, keepdims) / length_along(axes).to_f
      end

      # The variance: the sum of the squared distances from the mean, over the count less `ddof`.
      def var(*axes, axis: nil, keepdims: false, nan: false, ddof: 1)
        axes = named_axes(axes, axis)
        settle(samples.variance(axes, keepdims, nan, ddof), axes, keepdims)
      end

      # The standard deviation, which is the square root of `var`.
      def stddev(*axes, axis: nil, keepdims: false, nan: false, ddof: 1)
        axes = named_axes(axes, axis)
        settle(samples.variance(axes, keepdims, nan, ddof).sqrt, axes, keepdims)
      end

      # The root of the mean square.
      def rms(*axes, axis: nil, keepdims: false, nan: false)
        axes = named_axes(axes, axis)
        settle(samples.squared_magnitudes.average(axes, keepdims, nan).sqrt, axes, keepdims)
      end

      # The covariance matrix of the rows, and of those of `other` after them. That of one vector is a number.
      def cov(other = nil, ddof: 1)
        return NDArray.vstack([self, other]).cov(ddof:) if other
        return var(ddof:) if ndim < 2

        distances = samples - mean(axis: -1, keepdims: true)
        distances.matmul(distances.conj.swapaxes(-2, -1)) / [shape.last - ddof, 0].max
      end

      # The middle element, or the mean of the two. As in `min`, a NaN wins unless `nan: false` skips it.
      def median(*axes, **options) = percentile(50, *axes, **options)

      # The value below which so many percent of the elements lie, interpolated between the nearest two. An Array of
      # percents gives a result for each, along a new first axis.
      def percentile(percent, *axes, axis: nil, keepdims: false, nan: true)
        axes = named_axes(axes, axis)
        check_some(:percentile, axes)
        fractions = fractions_of(percent)
        values = lines(axes).sort(axis: -1).quantiles(fractions, nan)
        values = values.reshape(fractions.shape + kept_shape(axes)) if keepdims
        fractions.ndim.zero? ? settle(values, axes, keepdims) : values
      end

      protected

      def squared_magnitudes = complex? ? real.square + imag.square : square

      def average(axes, keepdims, skips_nan)
        terms_of(:sum, skips_nan).reduce(:sum, axes, keepdims) / count_along(axes, keepdims, skips_nan)
      end

      # The distances add up to the error of their mean, which is large where the mean is. So that is taken out again.
      def variance(axes, keepdims, skips_nan, ddof)
        distances = self - average(axes, true, skips_nan)
        distances = isnan.where(0, distances) if skips_nan
        squares, error = [distances.squared_magnitudes, distances].map { |terms| terms.reduce(:sum, axes, keepdims) }
        count = count_along(axes, keepdims, skips_nan)
        spread = squares.isinf.where(squares, squares - (error / count * error.conj).real)
        spread.maximum(0) / (count - ddof).maximum(0)
      end

      # Of rows that are sorted, with their NaNs last.
      def quantiles(fractions, nan_wins)
        ends = (count_along([ndim - 1], false, !nan_wins, :long) - 1).maximum(0)
        places = fractions.reshape(*fractions.shape, *[1] * (ndim - 1)) * ends
        below = places.as(:long).minimum(ends)
        low, high, last = [below, (below + 1).minimum(ends), ends].map { |columns| samples_in(columns) }
        last.isnan.where(last, between(low, high, (places - below).as(low.element_type)))
      end

      private

      def samples = as(Types.mean(element_type, engine))

      def count_along(axes, keepdims, skips_nan, type = Types.part(element_type))
        typed(skips_nan ? (~isnan).as(:long).reduce(:sum, axes, keepdims) : length_along(axes), type)
      end

      def fractions_of(percent)
        percents = percent.is_a?(NDArray) ? percent.to_a : percent
        odd = [percents].flatten.reject { |one| one.is_a?(Numeric) && (0..100).cover?(one) }
        raise ArgumentError, "a percentile is from 0 to 100, not #{odd.first.inspect}" unless odd.empty?

        (percents.is_a?(Array) ? operand(percents) : typed(percents, Types.widest_real(engine))).fdiv(100)
      end

      # One from each row.
      def samples_in(columns)
        starts = steps(size / shape.last).reshape(shape[...-1]) * shape.last
        gather(starts + columns, ndim).as(Types.mean(element_type, engine))
      end

      # The first way is exact at `low`. The second takes infinities, and a gap that would overflow.
      def between(low, high, share)
        gap = high - low
        gap.isfinite.where(low + (share * gap), share.eq(0).where(low, (low * (1 - share)) + (high * share)))
      end
    end
  end
end
