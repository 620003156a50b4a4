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
        engine.core.constant(Scalars.element(value, type), type, Shapes.check(shape))
      end

      # An array of zeros, as `full` makes it.
      def zeros(shape, type: :float, context: nil) = full(shape, 0, type:, context:)

      # An array of ones, as `full` makes it.
      def ones(shape, type: :float, context: nil) = full(shape, 1, type:, context:)

      # From `start`, or 0, up to but not including `stop`. Without a `type:`, :long if all are Integers.
      def arange(start, stop = nil, step = 1, type: nil, context: nil)
        start, stop = 0, start unless stop # rubocop:disable Style/ParallelAssignment -- a swap
        sequence(Sequence.up_to(start, stop, step), type, context)
      end

      # `count` evenly spaced numbers, from `start` to `stop` inclusive.
      def linspace(start, stop, count = 100, type: nil, context: nil)
        sequence(Sequence.between(start, stop, count, integers: Types::RANGES.key?(type.to_s.to_sym)), type, context)
      end

      # Takes `chosen` where `mask` is set, and `otherwise` elsewhere.
      def where(mask, chosen, otherwise) = (mask.is_a?(NDArray) ? mask : from(mask)).where(chosen, otherwise)

      # How many programs arrays and generators have built in this process, and how many kernels they have launched.
      def statistics = %i[builds launches].zip(ArrayCore.counts).to_h

      # The MemoryPool that a context's arrays draw on.
      def pool(context = nil) = Engine.of(context).pool

      private

      def imported(engine, data, type)
        array = data.is_a?(NDArray) ? copy(engine, data) : upload(engine, *Import.read(data, type, engine))
        type && array.element_type != type ? array.cast_to(type) : array
      end

      def copy(engine, array)
        array.context == engine.context ? array.dup : upload(engine, array.to_binary, array.shape, array.element_type)
      end

      def upload(engine, source, shape, type)
        buffer = engine.allocate(Shapes.count(shape), Types.stored(type))
        buffer.as(:uchar).write(source)
        engine.core.stored(buffer, type, shape)
      end

      def sequence(numbers, type, context)
        engine = Engine.of(context)
        type = type ? Types.check(type, engine) : numbers.natural_type(engine)
        numbers.to_array(engine, type)
      end
    end
  end
end
