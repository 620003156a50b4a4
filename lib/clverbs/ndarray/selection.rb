# frozen_string_literal: true

module OpenCL
  class NDArray
    # Reading and writing the elements that a mask or an array of positions selects.
    module Selection
      protected

      # Finding them waits for the device, so they are remembered until the array changes.
      def least_and_greatest
        version = native_version
        known, ends = @ends
        return ends if version && version == known

        extremes = empty? ? [] : OpenCL.evaluate(min(keepdims: true), max(keepdims: true))
        ends = extremes.map { |one| one.number } # rubocop:disable Style/SymbolProc -- `number` is protected
        @ends = [version, ends] unless frozen?
        ends
      end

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

      def take(positions)
        if Types.float?(positions.element_type) || ndim.zero?
          raise IndexError, "an array of #{positions.element_type} is not an index, for the shape #{shape}"
        end

        ends = positions.least_and_greatest.each { |position| peek([position], &:itself) }
        rows = positions.as(:long)
        native_gather(ends.any?(&:negative?) ? rows.lt(0).where(rows + shape[0], rows) : rows)
      end

      # The value broadcasts to the shape that selecting by the mask gives. No other element is written, since another
      # thread may be writing it.
      def store_where(mask, value)
        check_mask(mask)
        value = as_elements(value)
        value = spread(value, mask) unless value.ndim.zero?
        return unless value

        mask = mask.reshape(mask.shape + ([1] * (ndim - mask.ndim))) if mask.ndim < ndim
        native_assign(value, mask)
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
