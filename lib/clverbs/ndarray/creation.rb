# frozen_string_literal: true

module OpenCL
  class NDArray
    # Making arrays. Each method takes a `context:`, which is `OpenCL.context` by default.
    module Creation
      # From nested Arrays, a packed String, an NArray, a Numo::NArray or other host data. Without a `type:`, Arrays
      # become :long, :double or :bool, and the numeric libraries' arrays keep theirs. `shape:` reshapes.
      def from(data, options = nil)
        options = Options.check(options, %i[type shape context])
        engine = Engine.of(options[:context] || (data.context if data.is_a?(NDArray)))
        type = options[:type] && Types.check(options[:type], engine)
        array = imported(engine, data, type)
        options[:shape] ? array.reshape(options[:shape]) : array
      end

      # An array whose every element is `value`. It takes no memory until something needs it to.
      def full(shape, value, type: :float, context: nil)
        engine = Engine.of(context)
        type = Types.check(type, engine)
        new(engine, Nodes::Scalar.new(Types.value(value, type, cut: true), type, Layout.dense(Shapes.check(shape))))
      end

      # An array of zeros, as `full` makes it.
      def zeros(shape, type: :float, context: nil) = full(shape, 0, type:, context:)

      # An array of ones, as `full` makes it.
      def ones(shape, type: :float, context: nil) = full(shape, 1, type:, context:)

      # From `start`, or 0, up to but not including `stop`. Without a `type:`, :long if all are Integers.
      def arange(start, stop = nil, step = 1, type: nil, context: nil)
        start, stop = 0, start unless stop # rubocop:disable Style/ParallelAssignment -- a swap
        check_steps(start, stop, step)
        engine = Engine.of(context)
        exact = [start, stop, step].all?(Integer) ? :long : Types.widest_real(engine)
        count = [(stop - start).quo(step).ceil, 0].max
        sequence(engine, [start, step, start + (step * (count - 1))], count, exact, type || exact)
      end

      # `count` evenly spaced numbers, from `start` to `stop` inclusive.
      def linspace(start, stop, count = 100, type: nil, context: nil)
        engine = Engine.of(context)
        exact = Types.widest_real(engine)
        step = count > 1 ? (stop - start).fdiv(count - 1) : 0
        sequence(engine, [start, step, count > 1 ? stop : start], count, exact, type || exact)
      end

      # Takes `chosen` where `mask` is set, and `otherwise` elsewhere.
      def where(mask, chosen, otherwise) = (mask.is_a?(NDArray) ? mask : from(mask)).where(chosen, otherwise)

      # The MemoryPool that a context's arrays draw on.
      def pool(context = nil) = Engine.of(context).pool

      private

      # An array that owns `buffer`, in which its elements lie in row-major order.
      def wrap(engine, buffer, shape, type)
        engine.collect_early
        new(engine, nil, Storage.new(engine, buffer), Layout.dense(shape), type)
      end

      def imported(engine, data, type)
        array = data.is_a?(NDArray) ? copy(engine, data) : upload(engine, *Import.read(data, type, engine))
        type && array.element_type != type ? array.cast_to(type) : array
      end

      def check_steps(start, stop, step)
        return if [start, stop, step].all? { |number| number.is_a?(Numeric) && number.finite? } && !step.zero?

        raise ArgumentError, "arange takes finite numbers and a step that is not zero: #{[start, stop, step]}"
      end

      def copy(engine, array)
        array.context == engine.context ? array.dup : upload(engine, array.to_binary, array.shape, array.element_type)
      end

      def upload(engine, source, shape, type)
        buffer = engine.allocate(Shapes.count(shape), Types.stored(type))
        buffer.as(:uchar).write(source)
        wrap(engine, buffer, shape, type)
      end

      # The numbers are computed as `exact`, and the last is given, so that rounding cannot miss it.
      def sequence(engine, numbers, count, exact, type)
        shape = Shapes.check(count)
        type = Types.check(type, engine)
        numbers.values_at(0, 2).each { |number| Types.value(number, type, cut: true) } if count.positive?
        buffer = engine.allocate(count, Types.stored(type))
        values = numbers.map { |number| Types.value(number, exact) }
        sequence_kernel(engine, exact, type).call(buffer, *values, count - 1, count:)
        wrap(engine, buffer, shape, type)
      end

      def sequence_kernel(engine, exact, type)
        engine.cached([:sequence, exact, type]) do
          ElementwiseKernel.new("#{Types.stored(type)} *out, #{exact} start, #{exact} step, #{exact} end, long last",
                                "const #{exact} x = i == last ? end : start + step * (long)i; " \
                                "out[i] = #{Operation.cast(exact, type).code(["x"])}", context: engine.context)
        end
      end
    end
  end
end
