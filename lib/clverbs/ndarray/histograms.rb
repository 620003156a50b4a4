# frozen_string_literal: true

module OpenCL
  class NDArray
    # Counting the elements that fall into each of some bins.
    module Histograms
      # The counts in each bin, or the sums of the `weights` there, and the bins' edges. `bins` is those edges, or else
      # how many equal bins fill `range`, which is by default from the least element to the greatest. A bin has its
      # lower edge, and the last has both. Other elements, and NaNs, are left out.
      def histogram(given = 10, bins: given, range: nil, weights: nil)
        check_ordered(:histogram)
        is_equal = bins.is_a?(Integer)
        edges = is_equal ? equal_edges(Check.within(1.., bins, :bins), range) : given_edges(bins)
        return [counted(edges), edges] if is_equal && weights.nil? && one_pass?(bins)

        [binned(edges, is_equal ? places_between(edges) : places_among(edges), weights), edges]
      end

      private

      def given_edges(bins)
        edges = array_operand(bins)
        return edges if edges.ndim == 1 && edges.size > 1 && edges[1..].ge(edges[...-1]).all?

        raise ArgumentError, "the edges of bins are two or more numbers in ascending order, unlike #{edges.inspect}"
      end

      def equal_edges(count, range)
        low, high = bounds_of(range || own_bounds)
        NDArray.linspace(low, high, count + 1, type: type_of_edges(low, high, count), context:).evaluate
      end

      def ends_of(edges) = [0, -1].map { |place| edges.along(0, place) }
      def places_among(edges) = edges.searchsorted(self, side: :right) - 1

      # Of equal bins. Rounding may put the guess one bin from where the edges have it.
      def places_between(edges)
        values = as(edges.element_type)
        low, high = ends_of(edges)
        count = edges.size - 1
        guesses = ((values - low) * (count / (high - low))).as(:long).clip(0, count - 1)
        guesses - values.lt(edges.gather(guesses, 1)) + values.ge(edges.gather(guesses + 1, 1))
      end

      # What is outside the edges goes to one more bin, which is left out.
      def binned(edges, places, weights)
        low, high = ends_of(edges)
        count = edges.size - 1
        places = (ge(low) & le(high)).where(places.minimum(count - 1), count)
        places.as(count < 1 << 16 ? :ushort : :long).tally([count + 1], weights)[...count].dup
      end

      def one_pass?(bins) = engine.gpu? && engine.atomics? && bins <= Scatter::LOCAL_BINS && size.between?(1, 1 << 31)

      def counted(edges)
        values = element_type == :half ? as(:float) : dense
        program = engine.program(:histogram, { T: values.c_type, EDGE: edges.c_type, BINS: Scatter::LOCAL_BINS })
        NDArray.zeros(edges.size - 1, type: :long, context:).tap do |counts|
          engine.launch_striding(program[:histogram], size, counts, counts.size, edges, values, size)
        end
      end

      # The narrowest in which the edges lie some roundings apart, and no step to a bin overflows.
      def type_of_edges(low, high, count)
        types = [Types.mean(element_type, engine), Types.widest_real(engine)]
        types.find { |type| holds_bins?(type, low, high, count) } or
          raise ArgumentError, "#{low} to #{high} is too narrow or too wide for #{count} bins"
      end

      def holds_bins?(type, low, high, count)
        width = (high - low).fdiv(count)
        reach = [low.abs, high.abs].max
        width > reach * (2.0**(3 - Types::DIGITS[type])) && [reach, 1 / width].max < Scalars::LARGEST[type] / 4
      end

      def own_bounds = empty? ? [0, 1] : minmax(nan: false)

      def bounds_of(range)
        low, high = range.is_a?(Range) ? [range.begin, range.end] : range
        unless [low, high].all? { |bound| bound.is_a?(Numeric) && bound.finite? } && low <= high
          raise ArgumentError, "a histogram needs a finite `range:` from low to high, not #{range.inspect}"
        end

        low == high ? [low - 0.5, high + 0.5] : [low, high]
      end
    end
  end
end
