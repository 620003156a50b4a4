# frozen_string_literal: true

module OpenCL
  class NDArray
    # Copies in which elements are repeated or moved.
    module Repeating
      PAD_MODES = %i[constant edge reflect symmetric wrap].freeze
      private_constant :PAD_MODES

      # A copy that fills a shape to which this array's broadcasts.
      def broadcast_to(*sizes)
        sizes = Shapes.check(sizes.flatten)
        raise ShapeError, "the shape #{shape} does not broadcast to #{sizes}" unless Shapes.fits?(shape, sizes)

        NDArray.zeros(sizes, type: element_type, context:).store(self)
      end

      # The whole array, so many times over along each of the last axes.
      def tile(*counts)
        counts = counts.flatten.each { |count| Check.within(0.., count, :count) }
        rank = [ndim, counts.size].max
        Shapes.pad(counts, rank).each_with_index.reduce(reshape(Shapes.pad(shape, rank)).dup) do |tiled, (count, axis)|
          tiled.repeated(axis, axis, count)
        end
      end

      # Each element along an axis, or else of the flattened array, so many times in a row: one count, or one each.
      def repeat(counts, axis: nil)
        return flatten.repeat(counts, axis: 0) unless axis

        axis = axis_index(axis)
        return repeated(axis, axis + 1, Check.within(0.., counts, :count)) if counts.is_a?(Numeric)

        gather(rows_along(axis, repeated_positions(index_array(counts), shape[axis])), axis + 1)
      end

      # The elements moved on along some axes, or else in row-major order. Those that leave one end enter at the other.
      def roll(shift, axis: nil)
        return flatten.roll(shift, axis: 0).reshape(shape) unless axis

        axes = axis_list([axis])
        shifts = axes.zip(one_each(shift, axes.size, "shift")).to_h
        remapped(axes) do |one, length|
          places = steps(length) - (Check.typed(shifts[one], Integer) % [length, 1].max)
          places.lt(0).where(places + length, places)
        end
      end

      # The array with a border. `widths` is a number, a pair of the widths before and after, or a pair for each axis.
      # The border has `value`, or with another `mode:` repeats the `:edge`, the far side (`:wrap`), or the mirror image
      # without the edge (`:reflect`) or with it (`:symmetric`).
      def pad(widths, mode: :constant, value: 0)
        Check.known("mode", mode, PAD_MODES)
        places = pad_widths(widths).zip(shape).map { |(before, after), length| steps(before + length + after) - before }
        return pad_with(as_elements(value), places) if mode == :constant
        raise ShapeError, "an array of shape #{shape} has no elements to pad with" if empty?

        remapped([*0...ndim]) { |axis, length| padded_positions(places[axis], length, mode) }
      end

      protected

      # With a new axis of `count` copies at `place`, which is merged with `axis`.
      def repeated(axis, place, count)
        return dup if count == 1
        return repeated_by_positions(axis, place, count) if ndim == Shapes::MAX_DIMENSIONS

        copies = expand_dims(place).broadcast_to(shape.dup.insert(place, count))
        copies.reshape(resized(axis, shape[axis] * count))
      end

      private

      # For where there is no room for the new axis.
      def repeated_by_positions(axis, place, count)
        remapped([axis]) { |_, length| place == axis ? steps(count * length) % length : steps(count * length) / count }
      end

      def one_each(value, count, name)
        return [value] * count unless value.is_a?(Array)

        value.size == count ? value : raise(ArgumentError, "#{count} axes need as many of `#{name}`, not #{value}")
      end

      def repeated_positions(counts, length)
        unless counts.shape == [length] && Types.integer?(counts.element_type) && counts.lt(0).none?
          raise ArgumentError, "repeat needs #{length} counts of 0 or more, not #{counts.inspect}"
        end

        Shapes.check(counts.as(Types.widest_real(engine)).sum.to_i)
        counts.cumsum.searchsorted(steps(counts.sum), side: :right)
      end

      # Along each of the axes, the elements at the positions that the block gives for that axis and its length.
      def remapped(axes)
        return dup if axes.empty?

        depth = axes.max + 1
        coordinates = shape.take(depth).map.with_index do |length, axis|
          positions = axes.include?(axis) ? yield(axis, length) : steps(length)
          positions.reshape(positions.size, *[1] * (depth - axis - 1))
        end
        gather(rows_at(coordinates), depth)
      end

      def pad_widths(widths)
        pairs = widths.is_a?(Array) && widths.all?(Array) ? widths : [widths] * ndim
        one_each(pairs.size == 1 ? pairs * ndim : pairs, ndim, "widths").map do |pair|
          one_each(pair, 2, "widths").each { |width| Check.within(0.., width, :width) }
        end
      end

      def pad_with(value, places)
        return value.broadcast_to(places.map(&:size)) if empty?

        insides = places.zip(shape).map.with_index(1) do |(own, length), axes|
          (own.ge(0) & own.lt(length)).reshape(-1, *[1] * (ndim - axes))
        end
        shifted = remapped([*0...ndim]) { |axis, _| places[axis] }
        insides.reduce(shifted) { |padded, inside| inside.where(padded, value) }
      end

      def padded_positions(places, length, mode)
        return places.clip(0, length - 1) if mode == :edge || length == 1
        return places % length if mode == :wrap

        period = mode == :reflect ? 2 * (length - 1) : 2 * length
        (places % period).then { |phase| phase.lt(length).where(phase, period - phase - (mode == :reflect ? 0 : 1)) }
      end
    end
  end
end
