# frozen_string_literal: true

require_relative "plan"

module OpenCL
  class NDArray
    # How a Fourier transform of any length, or of reals, comes down to those that FourierPlan makes.
    module FourierAlgorithms
      protected

      # Of floats, doubles or complex numbers.
      def transform(axis, inverse, scale)
        type = Types.complex(Types.part(element_type))
        return cast_to(type) if shape[axis] == 1 || empty?
        return by_convolution(axis, inverse, scale) unless Factors.smooth?(shape[axis])

        wrap(FourierPlan.call(dense, around(axis, shape), real: !complex?, inverse:, scale:), shape, type)
      end

      # Neighbouring reals are taken as one complex number, and the transforms of the even and the odd ones are then
      # told apart by their symmetry.
      def transform_of_pairs(scale)
        pairs = resized(ndim - 1, shape.last / 2)
        buffer = FourierPlan.call(dense, around(ndim - 1, pairs), real: false, inverse: false, scale: scale / 2)
        rising, falling = wrap(buffer, pairs, Types.complex(element_type)).there_and_back
        rising.unmixed(falling.conj, pair_roots(shape.last))
      end

      # The same steps backwards. A real signal's first and last frequencies have no imaginary parts.
      def inverse_as_pairs(scale)
        count = shape.last - 1
        places = steps(shape.last)
        spectrum = (places.eq(0) | places.eq(count)).where(real, self)
        rising, falling = [spectrum, spectrum.reverse(-1).conj].map { |part| part.along(ndim - 1, ...count) }
        as_reals(rising.unmixed(falling, pair_roots(2 * count)[...count].conj), scale)
      end

      # The last axis from its first element round to that again, in both directions.
      def there_and_back
        places = steps(shape.last + 1)
        [places, shape.last - places].map do |columns|
          gather(rows_along(ndim - 1, columns.eq(shape.last).where(0, columns)), ndim)
        end
      end

      def unmixed(mirror, roots) = self + mirror + ((self - mirror) * roots)

      private

      # On a GPU, telling the pairs apart costs more than they save of a single pass.
      def packs?(axis, length)
        longest_unpacked = engine.gpu? ? FourierPass.longest(engine, fourier_part, 1) : 2
        axis == ndim - 1 && length.even? && length > longest_unpacked && !empty? && Factors.smooth?(length)
      end

      def around(axis, sizes) = [Shapes.count(sizes.take(axis)), sizes[axis], Shapes.count(sizes.drop(axis + 1))]

      def as_reals(pairs, scale)
        buffer = FourierPlan.call(pairs.dense, around(ndim - 1, pairs.shape), real: false, inverse: true, scale:)
        wrap(buffer, resized(ndim - 1, 2 * pairs.shape.last), Types.part(element_type))
      end

      # -i times the roots of unity, up to half a turn.
      def pair_roots(length)
        fourier_table(:pairs, length) { clockwise((steps((length / 2) + 1) * 4) + length, 4 * length) }
      end

      # Bluestein's way: the transform is a convolution with a chirp, which may be padded to a length that is quick.
      def by_convolution(axis, inverse, scale)
        length = shape[axis]
        chirp, spectrum = fourier_table(:chirp, length) { chirp_and_spectrum(length) }.map do |table|
          (inverse ? table.conj : table).reshape(-1, *[1] * (ndim - axis - 1))
        end
        product = (self * chirp).with_length(axis, spectrum.size).transform(axis, false, 1) * spectrum
        product.transform(axis, true, scale / spectrum.size).along(axis, ...length) * chirp
      end

      def chirp_and_spectrum(length)
        chirp = clockwise(steps(length).square % (2 * length), 2 * length)
        gap = NDArray.zeros(Factors.next_quick((2 * length) - 1) - (2 * length) + 1, type: chirp.element_type, context:)
        [chirp, chirp.concatenate(gap, chirp[1..].reverse).conj.transform(0, false, 1).evaluate]
      end

      # The points on the unit circle that lie so many of its `parts` from 1.
      def clockwise(counts, parts)
        angles = counts.as(Types.widest_real(engine)) * (-2 * Math::PI / parts)
        NDArray.complex(angles.cos, angles.sin).as(Types.complex(Types.part(element_type))).evaluate
      end

      # Only the latest of each kind is kept, since they are as long as the transform.
      def fourier_table(kind, length)
        latest = engine.cached([:fourier, kind, Types.part(element_type)]) { {} }
        latest[length] || yield.tap { |table| latest.replace(length => table) }
      end
    end

    private_constant :FourierAlgorithms
  end
end
