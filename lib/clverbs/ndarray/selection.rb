# frozen_string_literal: true

module OpenCL
  class NDArray
    # Reading and writing the elements that a mask or an array of positions selects.
    module Selection
      private

      def index_array(index) = index.is_a?(Array) && index.empty? ? NDArray.arange(0, context:) : operand(index)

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

      # The value broadcasts to the shape that selecting by the mask gives. No other element is written, since another
      # thread may be writing it.
      def store_where(mask, value)
        check_mask(mask)
        value = as_elements(value)
        value = spread(value, mask) unless value.ndim.zero?
        return unless value

        mask = mask.reshape(mask.shape + ([1] * (ndim - mask.ndim))) if mask.ndim < ndim
        node = Nodes::Step.masked(mask.operand_node, value.operand_node)
        engine.lock.synchronize { storage.store(node, layout) }
      end

      # The value's rows at the places where the mask is set, or nil if there are none.
      def spread(value, mask)
        selected = [mask.sum, *shape.drop(mask.ndim)]
        value = value.fitted_to(selected)
        return if selected.first.zero?

        NDArray.zeros(selected, type: element_type, context:).store(value)[(mask.cumsum - 1).maximum(0)]
      end
    end

    private_constant :Selection
  end
end
