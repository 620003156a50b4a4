# frozen_string_literal: true

module OpenCL
  class NDArray
    # What brackets do: views, assignment, and the one array that may be among the indices.
    module Indexing
      # A view, or with an Integer for each axis a Ruby number. One of the indices may be an array: a mask selects where
      # it is set, and integers take those positions of their axis. Both of these copy.
      def [](*indices)
        part = native_slice(indices)
        return part.ndim.zero? ? part.to_a.tap { part.release } : part if part
        return self[*without_rest(indices)] if indices.include?(:rest)

        selecting(indices) { |view, axis, index| view.pick(axis, index) }
      end

      # Stores `value` in what the indices select. Of repeated positions, the last wins.
      def []=(*indices, value)
        check_not_frozen
        indices = without_rest(indices) if indices.include?(:rest)
        return if peek(indices) { |part| part&.store(value) }

        selecting(indices) { |view, axis, index| view.place(axis, index, value) }
      end

      # Sets the elements from an array, broadcast and cast, or from Ruby's numbers, which must fit the type.
      def store(value)
        check_not_frozen
        native_assign(as_elements(value).fitted_to(shape), nil)
        self
      end
      alias fill store

      protected

      # This array, if it broadcasts to `target` without changing that.
      def fitted_to(target)
        return native_slice([0]).fitted_to(target) if ndim > target.size && shape[0] == 1
        return self if Shapes.fits?(shape, target)

        raise ShapeError, "an array of shape #{shape} cannot be stored in one of shape #{target}"
      end

      private

      # Yields a view that no script sees, and that so must not keep `release` from freeing the elements.
      def peek(indices)
        yield part = native_slice(indices)
      ensure
        part&.release
      end

      # What is to be stored, as an array of this one's type.
      def as_elements(value)
        return NDArray.full([], value, type: element_type, context:) if value.is_a?(Numeric) || Scalars.truth?(value)

        value.is_a?(Array) ? NDArray.from(value, type: element_type, context:) : operand(value).as(element_type)
      end

      def array_index?(index) = (index in NDArray | Array | InPlace) || HostData.numo?(index)

      def without_rest(indices)
        raise IndexError, "only one index can be :rest, unlike in #{indices}" if indices.count(:rest) > 1

        taken = (indices - %i[rest new]).sum { |index| array_index?(index) ? axes_taken(index_array(index)) : 1 }
        indices.flat_map { |index| index == :rest ? [true] * [ndim - taken, 0].max : [index] }
      end

      def axes_taken(index) = index.element_type == :bool ? index.ndim : 1

      # Yields the view that the other indices give, the axis at which the array applies to that, and the array.
      def selecting(indices)
        place = place_of_array(indices)
        index = index_array(indices[place])
        return yield self, 0, index if indices.size == 1

        before = indices.take(place)
        peek([*before, *[true] * axes_taken(index), *indices.drop(place + 1)]) do |view|
          yield view, before.grep_v(Integer).size, index
        end
      end

      def place_of_array(indices)
        places, others = indices.each_index.partition { |place| array_index?(indices[place]) }
        others.each { |place| refuse_index(indices[place]) unless selector?(indices[place]) }
        if places.size > 1
          raise IndexError, "only one index can be an array: `at(rows, columns)` and `put_at` take pairs, as " \
                            "NumPy's brackets do, and `a[rows][true, columns]` reads a block, as Numo's do"
        end

        places.first.tap { |place| check_unambiguous(indices, place) }
      end

      def selector?(index)
        return [index.begin, index.end, (index.step unless index.is_a?(Range))].compact.all?(Integer) if range?(index)

        index.is_a?(Integer) || [true, :new, :*].include?(index)
      end

      def refuse_index(index)
        raise IndexError, Scalars.stray_truth(index, "an index") if false.equal?(index)

        raise IndexError, "#{index.inspect} is not an index, for the shape #{shape}"
      end

      def check_unambiguous(indices, place)
        picks = indices.each_index.select { |at| at == place || indices[at].is_a?(Integer) }
        return if indices.take(place).all?(Integer) || neighbours?(picks)

        raise IndexError, "with a range between an Integer and an array, NumPy puts the array's axis first and Numo " \
                          "does not: index twice, as in `a[0][true, positions]`, and `transpose` for NumPy's order"
      end
    end
  end
end
