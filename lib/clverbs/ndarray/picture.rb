# frozen_string_literal: true

module OpenCL
  class NDArray
    # How an array's elements become a PNG's pixels.
    module Picture
      # The types whose elements are a pixel's own levels.
      LEVELS = %i[uchar ushort].freeze
      # Places in the colour map: its last colour, and what is transparent.
      BRIGHTEST = 254
      TRANSPARENT = 255
      MOST_OVERSHOOT = 2

      class << self
        # Whether it is a matrix of numbers that have no white of their own.
        def colour_map?(array) = array.ndim == 2 && ![:bool, *LEVELS].include?(array.element_type)

        # An array of :uchar or :ushort, with the shape [height, width, channels].
        def pixels(array)
          check(array)
          (colour_map?(array) ? places(array) : levels(array)).reshape(*array.shape.take(2), -1)
        end

        private

        def check(array)
          raise TypeError, "a picture has no complex numbers: save their `abs` or `real`" if array.complex?
          return if !array.empty? && (array.shape in [_, _] | [_, _, 1..4])

          raise ShapeError, "a picture has the shape [height, width] or [height, width, 1 to 4 channels], " \
                            "and at least one pixel, unlike #{array.shape}"
        end

        def levels(array)
          case array.element_type
          when *LEVELS then array
          when :bool then array.cast_to(:uchar) * 255
          when *Types::RANGES.keys then bytes(array)
          else fractions(array.cast_to(:float))
          end
        end

        # A filter may overshoot a little, but levels that were meant to reach 255 would all be white.
        def fractions(reals)
          high = reals.isfinite.where(reals, 0).max
          return (reals * 255).round.cast_to(:uchar) if high <= MOST_OVERSHOOT

          raise RangeError, "a picture's reals are from 0 to 1, not up to #{high}: `clip` them, or `cast_to(:uchar)`"
        end

        def bytes(integers)
          low, high = integers.minmax
          return integers.cast_to(:uchar) if low >= 0 && high <= 255

          raise RangeError, "a picture's integers are from 0 to 255, not #{low} to #{high}: scale them, or use :ushort"
        end

        # The map spans the finite values. They are halved, since their range may itself be no finite number.
        def places(matrix)
          halves = (matrix.element_type == :half ? matrix.cast_to(:float) : matrix).fdiv(2)
          low, high = halves.isfinite.where(halves, ::Float::NAN).minmax(nan: false)
          fractions = low < high ? (halves - low) / (high - low) : halves.eq(::Float::INFINITY).cast_to(:float)
          halves.isnan.where(TRANSPARENT, (fractions.clip(0, 1) * BRIGHTEST).round).cast_to(:uchar)
        end
      end
    end

    private_constant :Picture
  end
end
