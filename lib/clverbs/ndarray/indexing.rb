# frozen_string_literal: true

module OpenCL
  class NDArray
    # Views, selection and assignment.
    module Indexing
      # A view, or with an Integer for each axis a Ruby number. One :bool array selects where it is set, and one array
      # of integers takes those positions of the first axis; both of these copy.
      def [](*indices)
        return pick(index_array(indices.first)) if array_index?(indices)

        part = layout.slice(indices)
        part.shape.empty? ? glimpse(part).to_a : view(part)
      end

      def []=(*indices, value)
        check_not_frozen
        array_index?(indices) ? store_where(operand(indices.first), value) : glimpse(layout.slice(indices)).store(value)
      end

      # Sets the elements from a number or an array, broadcast and cast.
      def store(value)
        check_not_frozen
        value = integers?(value) ? NDArray.from(value, context:, type: element_type) : operand(value)
        value = value.is_a?(NDArray) ? value.fitted_to(shape).cast_to(element_type) : element_of(value)
        node = value.operand_node
        engine.lock.synchronize { storage.store(node, layout) }
        self
      end
      alias fill store

      # A view if the elements lie in order, and otherwise a copy.
      def reshape(*sizes)
        wanted = Shapes.resolve(sizes.flatten, shape)
        layout.contiguous? ? view(layout.reshape(wanted)) : wrap(dense, wanted, element_type)
      end

      def flatten = reshape(size)

      # A view with the axes in this order, or reversed.
      def transpose(*axes)
        order = axes.empty? ? shape.each_index.reverse_each.to_a : axes.flatten.map { |axis| axis_index(axis) }
        is_order = order.sort == shape.each_index.to_a
        raise ShapeError, "#{axes} are not an order of the axes of the shape #{shape}" unless is_order

        view(layout.transpose(order))
      end

      protected

      # This array, if it broadcasts to `target` without changing that.
      def fitted_to(target)
        return without_first_axis.fitted_to(target) if ndim > target.size && shape[0] == 1
        return self if Shapes.fits?(shape, target)

        raise ShapeError, "an array of shape #{shape} cannot be stored in one of shape #{target}"
      end

      private

      def without_first_axis = view(layout.slice([0]))
      def element_of(number) = NDArray.full([], number, type: element_type, context:)
      def integers?(value) = value.is_a?(Array) && Import.flatten(value).last.all?(Integer)
      def index_array(index) = index.is_a?(Array) && index.empty? ? NDArray.arange(0, context:) : operand(index)

      def check_not_frozen
        raise FrozenError.new("can't modify a frozen array of shape #{shape}", receiver: self) if frozen?
      end

      def array_index?(indices) = indices.size == 1 && (indices[0].is_a?(NDArray) || indices[0].is_a?(Array))

      def pick(index)
        return take(index) unless index.element_type == :bool

        check_mask(index)
        return select_by(index) if index.ndim == ndim

        reshape(index.size, *shape.drop(index.ndim)).__send__(:take, index.where)
      end

      def check_mask(mask)
        type = mask.element_type
        raise IndexError, "only a :bool array can be assigned through, not #{type}" if type != :bool
        return if mask.shape == shape.take(mask.ndim)

        raise ShapeError, "a mask of shape #{mask.shape} does not fit the shape #{shape}"
      end

      def check_positions(positions)
        if Types.float?(positions.element_type) || ndim.zero?
          raise IndexError, "an array of #{positions.element_type} is not an index, for the shape #{shape}"
        end
        return if positions.empty?

        Index.resolve(positions.min, 0, shape)
        Index.resolve(positions.max, 0, shape)
      end

      def take(positions)
        check_positions(positions)
        wanted = Shapes.check(positions.shape + shape.drop(1))
        wrap(gather(positions.cast_to(:long) % shape[0], Shapes.count(wanted)), wanted, element_type)
      end

      def gather(rows, count)
        kernel = engine.cached([:gather, c_type]) do
          ElementwiseKernel.new("#{c_type} *out, const #{c_type} *from, const long *rows, ulong width",
                                "out[i] = from[rows[i / width] * width + i % width]", context:)
        end
        engine.allocate(count, c_type).tap { |out| kernel.call(out, self, rows, Shapes.count(shape.drop(1)), count:) }
      end

      # The value is a number, or an array that broadcasts to the shape that selecting by the mask gives.
      def store_where(mask, value)
        check_mask(mask)
        value = operand(value)
        value = value.is_a?(NDArray) ? spread(value.cast_to(element_type), mask) : element_of(value)
        store(mask.reshape(mask.shape + ([1] * (ndim - mask.ndim))).where(value, self))
      end

      # Puts the value's rows where the mask is set.
      def spread(value, mask)
        selected = [mask.sum, *shape.drop(mask.ndim)]
        return self if selected.first.zero? && value.fitted_to(selected)

        NDArray.zeros(selected, type: element_type, context:).store(value)[(mask.cumsum - 1).maximum(0)]
      end
    end
  end
end
