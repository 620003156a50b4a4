# frozen_string_literal: true

module OpenCL
  class NDArray
    # Writes or adds values to some rows of an array, with the kernels in kernels/scatter.cl.
    class Scatter
      # The counters that a work-group keeps in local memory.
      LOCAL_BINS = 4096

      # The arrays are dense and apart. The `rows` count through `length` rows, and `values` has one element or all.
      def initialize(engine, target, length, rows, values)
        @engine = engine
        @target = target
        @length = length
        @rows = rows
        @values = values
        # Otherwise one work-item goes through the rows in order, which is also a CPU's quickest way.
        @parallel = engine.gpu? && engine.atomics? && rows.size < 1 << 32
      end

      # Where rows may be repeated, a GPU first finds the last value for each.
      def store(distinct:)
        moved = Types.moved(@target.element_type)
        return launch(:store, moved) if distinct || @values.size == 1 || !@parallel

        owners = @engine.allocate(@length, :uint)
        %i[disown claim store].each { |name| launch(name, moved, owners) }
      ensure
        owners&.release
      end

      # Of elements that have at least 32 bits. A complex number is added as two reals.
      def add
        type = @target.element_type
        return launch(:add, Types.part(type)) unless Types.integer?(type)

        is_tally = @parallel && @values.size == 1 && @length == @target.size && @length <= LOCAL_BINS
        launch(is_tally ? :tally : :add, Types::UNSIGNED[Types.size(type)])
      end

      private

      # The elements are taken as `type`.
      def launch(name, type, owners = nil)
        kernel = program(type)[name]
        elements, given = [@target, @values].map { |array| array.byte_size / ElementType[type].size }
        width = elements / @length
        arguments = [@target, @length, width, @rows, @rows.size, @values, given, owners]
        return @engine.launch(kernel, 1, 1, *arguments) unless @parallel

        @engine.launch_striding(kernel, @rows.size * width, *arguments)
      end

      def program(type)
        @engine.program(:scatter, { T: type, "IS_#{type.upcase}": 1, POSITION: Types.stored(@rows.element_type),
                                    PARALLEL: @parallel ? 1 : 0, BINS: LOCAL_BINS })
      end
    end

    private_constant :Scatter
  end
end
