# frozen_string_literal: true

module OpenCL
  class NDArray
    # Joining arrays and taking them apart. A joined array has the type that arithmetic between its parts would give.
    module Joining
      # The same, for a list of arrays.
      module Lists
        # The arrays one after another along an axis, in which alone their shapes may differ.
        def concatenate(list, axis: 0)
          first, *rest = parts_of(list)
          first.concatenate(*rest, axis:)
        end

        # Arrays of one shape, along a new axis.
        def stack(list, axis: 0)
          parts = parts_of(list)
          shapes = parts.map(&:shape).uniq
          raise ShapeError, "the shapes #{shapes[0]} and #{shapes[1]} cannot be stacked" if shapes.size > 1

          concatenate(parts.map { |part| part.expand_dims(axis) }, axis:)
        end

        # Matrices one above another. A vector is a row.
        def vstack(list) = concatenate(parts_of(list).map { |part| at_least(part, 2) })

        # Matrices side by side, or vectors one after another.
        def hstack(list)
          parts = parts_of(list).map { |part| at_least(part, 1) }
          concatenate(parts, axis: parts.first.ndim > 1 ? 1 : 0)
        end

        # Matrices side by side. A vector is a column.
        def column_stack(list) = hstack(parts_of(list).map { |part| part.ndim < 2 ? part.reshape(part.size, 1) : part })

        # Along the third axis, as a picture's channels are.
        def dstack(list)
          concatenate(parts_of(list).map { |part| part.ndim < 3 ? at_least(part, 2).expand_dims(2) : part }, axis: 2)
        end

        private

        def parts_of(list)
          Check.typed(list, Array).empty? ? raise(ArgumentError, "there are no arrays to join") : arrays(list)
        end

        def at_least(array, ndim) = array.ndim < ndim ? array.reshape(Shapes.pad(array.shape, ndim)) : array
      end

      # This array and then the others along an axis. Each is computed straight into its place.
      def concatenate(*others, axis: 0)
        return flatten.concatenate(*others, axis:) if ndim.zero?

        axis = axis_index(axis)
        parts = [self, *others.map { |other| joinable(array_operand(other), axis) }]
        joined = uninitialized(resized(axis, parts.sum { |part| part.shape[axis] }), parts)
        parts.reduce(0) do |start, part|
          (start + part.shape[axis]).tap { |stop| joined[*[true] * axis, start...stop] = part }
        end
        joined
      end

      # With `other` after it along an axis, or else with both flattened.
      def append(other, axis: nil)
        axis ? concatenate(other, axis:) : flatten.concatenate(array_operand(other).flatten)
      end

      # A copy without these positions of an axis, or else of the flattened array.
      def delete(index, along = nil, axis: nil)
        axis = one_axis(along, axis)
        return flatten.delete(index, 0) unless axis

        axis = axis_index(axis)
        pick(axis, NDArray.ones(shape[axis], type: :bool, context:).tap { |is_kept| is_kept[index] = 0 })
      end

      # A copy with `values` before these positions of an axis, or else of the flattened array.
      def insert(index, values, axis: nil)
        return flatten.insert(index, values, axis: 0) unless axis

        axis = axis_index(axis)
        values = insertion(as_elements(values), index.is_a?(Integer) ? axis : 0)
        places = insertion_places(index_array(index).each.to_a, values.shape[axis], shape[axis])
        length = shape[axis] + places.size
        grown = uninitialized(resized(axis, length), [self])
        grown.place(axis, steps(length).delete(places), self)
        grown.tap { grown.place(axis, index_array(places), values) }
      end

      # Views of so many parts along an axis, the first one longer if need be; or of the parts between some cuts.
      def split(parts, axis: 0)
        axis = axis_index(axis)
        length = shape[axis]
        cuts = parts.is_a?(Integer) ? even_cuts(Check.within(1.., parts, :parts), length) : parts.to_a
        places = cuts.map { |cut| (Check.typed(cut, Integer).negative? ? cut + length : cut).clamp(0, length) }
        [0, *places, length].each_cons(2).map { |start, stop| along(axis, start...stop) }
      end

      # `split` along the first axis.
      def vsplit(parts) = split(parts)

      # `split` along the second axis, or a vector's only one.
      def hsplit(parts) = split(parts, axis: ndim > 1 ? 1 : 0)

      # `split` along the third axis.
      def dsplit(parts) = split(parts, axis: 2)

      private

      def joinable(other, axis)
        other = other.reshape(Shapes.pad(other.shape, ndim)) if other.ndim < ndim
        return other if other.ndim == ndim && other_axes([axis]).all? { |one| other.shape[one] == shape[one] }

        raise ShapeError, "the shapes #{shape} and #{other.shape} cannot be joined along axis #{axis}"
      end

      def uninitialized(sizes, parts)
        type = Types.available(Types.common(parts.map(&:element_type)), engine)
        wrap(engine.allocate(Shapes.count(Shapes.check(sizes)), Types.stored(type)), sizes, type)
      end

      def even_cuts(count, length) = (1...count).map { |part| (part * (length / count)) + [part, length % count].min }

      # Where the new elements are in the result. One position takes all `count` of them.
      def insertion_places(positions, count, length)
        odd = positions.reject { |position| position.is_a?(Integer) && position.abs <= length }
        raise IndexError, "the index #{odd.first} is outside an axis of #{length}" unless odd.empty?

        positions = positions.map { |position| position.negative? ? position + length : position }
        ranked(positions.size == 1 ? positions * count : positions)
      end

      # Each position, moved on by the elements that are inserted before it.
      def ranked(positions)
        in_order = positions.each_index.sort_by { |number| [positions[number], number] }
        positions.dup.tap { |places| in_order.each_with_index { |number, earlier| places[number] += earlier } }
      end

      # The values with as many axes as this array, of which their first has become `axis`.
      def insertion(values, axis)
        values.reshape(Shapes.pad(values.shape, ndim)).transpose([*1...ndim].insert(axis, 0))
      end
    end
  end
end
