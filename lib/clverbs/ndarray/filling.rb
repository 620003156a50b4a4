# frozen_string_literal: true

module OpenCL
  class NDArray
    # Numo's ways to make an array like another, and to fill one in place.
    module Filling
      # An array of this shape and type, whose every element is `value`.
      def new_fill(value) = NDArray.full_like(self, value)

      # The same, of zeros.
      def new_zeros = new_fill(0)
      alias new_narray new_zeros

      # The same, of ones.
      def new_ones = new_fill(1)

      # Sets the elements, in row-major order, to evenly spaced numbers.
      def seq(first = 0, step = 1)
        return store((flat_positions * step) + first) unless first.real? && step.real?

        last = first + (step * [size - 1, 0].max)
        numbers = Sequence.new(first, step, last, size, exact: [first, step].all?(Integer))
        store(numbers.to_array(engine, element_type).reshape(shape))
      end
      alias indgen seq

      # Sets them to `base` to the power of such numbers.
      def logseq(first, step, base = 10) = store(base.to_f**((flat_positions * step.to_f) + first))

      # Sets them to uniform random numbers below `high`: `rand(low, high)`, `rand(high)`, or from 0 to 1.
      def rand(low = 0, high = nil)
        return rand(0, low.zero? ? unit : low) unless high
        return store(NDArray.randint(low...high, shape, type: element_type, context:)) if integer?
        return store(NDArray.complex(real.rand(low.real, high.real), imag.rand(low.imag, high.imag))) if complex?

        store(uniform_reals(low, high))
      end

      # Sets them to normal random numbers.
      def rand_norm(mean = 0, stddev = 1)
        raise TypeError, "normal random numbers are not #{element_type}s" if integer?

        store(((complex? ? NDArray.complex(randoms(:normal), randoms(:normal)) : randoms(:normal)) * stddev) + mean)
      end

      # Sets them from a packed String.
      def store_binary(bytes) = store(NDArray.from(bytes, type: element_type, shape:, context:))

      private

      # The bounds are halved, since their difference might overflow. Rounding might reach `high`.
      def uniform_reals(low, high)
        values = (((randoms(:uniform) * (high - low).fdiv(2)) + low.fdiv(2)) * 2).as(element_type)
        values.eq(high).where(low, values)
      end

      def unit = complex? ? Complex(1, 1) : 1

      def randoms(distribution)
        NDArray.random(shape, type: Types.part(Types.sum(element_type)), distribution:, context:)
      end
    end
  end
end
