# frozen_string_literal: true

require_relative "fourier/algorithms"

module OpenCL
  class NDArray
    # Discrete Fourier transforms, with NumPy's conventions. `n:` first cuts the axis or pads it with zeros, and `s:`
    # does so for several. `norm:` says which direction divides by the length: `:backward`, `:forward`, or `:ortho` for
    # both by its square root.
    module Fourier
      # The power of the length by which a forward transform is divided.
      NORMS = { backward: 0, ortho: 0.5, forward: 1 }.freeze
      private_constant :NORMS

      # The frequencies of a transform's results.
      module Frequencies
        # Those of `fft`, in cycles for each unit of the samples' `spacing`.
        def fftfreq(count, spacing = 1, type: nil, context: nil)
          frequencies(arange(-(count / 2), (count + 1) / 2, context:).ifftshift, count * spacing, type)
        end

        # Those of `rfft`.
        def rfftfreq(count, spacing = 1, type: nil, context: nil)
          frequencies(arange((count / 2) + 1, context:), count * spacing, type)
        end

        private

        def frequencies(cycles, span, type) = type ? cycles.fdiv(span).cast_to(type) : cycles.fdiv(span)
      end

      # The transform along an axis.
      def fft(n: nil, axis: -1, norm: :backward) = transformed(axis_index(axis), n, norm, inverse: false)

      # Its inverse.
      def ifft(n: nil, axis: -1, norm: :backward) = transformed(axis_index(axis), n, norm, inverse: true)

      # The transform of reals, without the negative frequencies, which only mirror the others.
      def rfft(n: nil, axis: -1, norm: :backward)
        raise TypeError, "rfft takes reals, not #{element_type}s: use `fft`" if complex?

        axis = axis_index(axis)
        samples = as(fourier_part).with_length(axis, n)
        length = samples.shape[axis]
        return samples.transform_of_pairs(scale_for(length, norm, false)) if packs?(axis, length)

        samples.fft(axis:, norm:).along(axis, ..length / 2).dup
      end

      # The `n` reals whose `rfft` this is. Give `n` if it is odd.
      def irfft(n: nil, axis: -1, norm: :backward)
        axis = axis_index(axis)
        length = check_length(n || (2 * (shape[axis] - 1)))
        half = as(Types.complex(fourier_part)).with_length(axis, (length / 2) + 1)
        return half.inverse_as_pairs(scale_for(length, norm, true)) if packs?(axis, length)

        mirrored = half.along(axis, 1..((length - 1) / 2)).reverse(axis).conj
        half.concatenate(mirrored, axis:).ifft(axis:, norm:).real
      end

      # The transform along several axes, by default all.
      def fftn(s: nil, axes: nil, norm: :backward) = along_each(:fft, lengths_by_axis(s, axes), norm)

      # Its inverse.
      def ifftn(s: nil, axes: nil, norm: :backward) = along_each(:ifft, lengths_by_axis(s, axes), norm)

      # `rfft` along the last of the axes, and `fft` along the others.
      def rfftn(s: nil, axes: nil, norm: :backward)
        *others, (axis, n) = lengths_by_axis(s, axes)
        rfft(n:, axis:, norm:).along_each(:fft, others, norm)
      end

      # Its inverse.
      def irfftn(s: nil, axes: nil, norm: :backward)
        *others, (axis, n) = lengths_by_axis(s, axes)
        along_each(:ifft, others, norm).irfft(n:, axis:, norm:)
      end

      %i[fft ifft rfft irfft].each do |name|
        define_method(:"#{name}2") { |axes: [-2, -1], **options| public_send(:"#{name}n", axes:, **options) }
      end

      # A transform with its frequency of 0 moved to the middle of these axes, or of all.
      def fftshift(axes: nil) = shifted_by_half(axes, 1)

      # Its inverse.
      def ifftshift(axes: nil) = shifted_by_half(axes, -1)

      protected

      def along_each(name, lengths, norm)
        lengths.reverse.reduce(self) do |array, (axis, n)|
          array.public_send(name, n:, axis:, norm:).evaluate.tap { array.release unless array.equal?(self) }
        end
      end

      def with_length(axis, length)
        missing = check_length(length || shape[axis]) - shape[axis]
        return missing.zero? ? self : along(axis, ...length) unless missing.positive?

        concatenate(NDArray.zeros(resized(axis, missing), type: element_type, context:), axis:)
      end

      private

      def fourier_part = Types.part(Types.mean(element_type, engine))

      def check_length(length)
        return length if length.is_a?(Integer) && length.positive?

        raise ArgumentError, "a transform needs some points, not #{length.inspect}"
      end

      def scale_for(length, norm, inverse)
        Check.known("norm", norm, NORMS.keys)
        length.to_f**(inverse ? NORMS[norm] - 1 : -NORMS[norm])
      end

      def transformed(axis, length, norm, inverse:)
        samples = as(complex? ? element_type : fourier_part).with_length(axis, length)
        samples.transform(axis, inverse, scale_for(samples.shape[axis], norm, inverse))
      end

      def lengths_by_axis(lengths, axes)
        axes = axis_list([axes || (lengths ? [*-Check.typed(lengths, Array).size..-1] : [*0...ndim])])
        raise ArgumentError, "a transform needs an axis" if axes.empty?

        axes.zip(one_each(lengths, axes.size, "s"))
      end

      def shifted_by_half(axes, direction)
        axes = axis_list([axes || [*0...ndim]])
        roll(shape.values_at(*axes).map { |length| direction * (length / 2) }, axis: axes)
      end
    end
  end
end
