# frozen_string_literal: true

module OpenCL
  class NDArray
    # Making arrays. Each method takes a `context:`, which is `OpenCL.context` by default.
    module Creation
      # From nested Arrays, a packed String, an NArray, a Numo::NArray or other host data. Without a `type:`, Arrays
      # become :long, :double or :bool, and the numeric libraries' arrays keep theirs. `shape:` reshapes.
      def from(data, options = nil)
        return from(data.out_of_place, options) if data.is_a?(InPlace)

        options = Options.check(options, %i[type shape context])
        engine = Engine.of(options[:context] || context_of(data))
        type = options[:type] && Types.check(options[:type], engine)
        array = imported(engine, data, type)
        options[:shape] ? array.reshape(options[:shape]) : array
      end

      # An array whose every element is `value`. It takes no memory until something needs it to.
      def full(shape, value, type: :float, context: nil)
        engine = Engine.of(context)
        type = Types.check(type, engine)
        return engine.core.constant(Scalars.element(value, type), type, Shapes.check(shape)) unless Types.complex?(type)

        complex(*Scalars.parts(value).map { |part| full(shape, part, type: Types.part(type), context:) })
      end

      # An array of zeros, as `full` makes it. The shape is an Array, or the sizes one by one.
      def zeros(shape, *more, type: :float, context: nil) = full([*shape, *more], 0, type:, context:)

      # An array of ones, as `zeros` takes its shape.
      def ones(shape, *more, type: :float, context: nil) = full([*shape, *more], 1, type:, context:)

      # As `full`, with the shape, the type and the context of `array`.
      def full_like(array, value, type: nil)
        full(Check.typed(array, NDArray).shape, value, type: type || array.element_type, context: array.context)
      end

      # As `full_like`, of zeros.
      def zeros_like(array, type: nil) = full_like(array, 0, type:)

      # As `full_like`, of ones.
      def ones_like(array, type: nil) = full_like(array, 1, type:)

      # Complex numbers with these parts, which are broadcast.
      def complex(real, imag)
        real, imag = arrays([real, imag])
        type = Types.real(Types.promote(real.element_type, imag.element_type), Engine.of(real.context))
        raise TypeError, "the parts of a complex number are real, not #{type}" if Types.complex?(type)

        real, imag = [real, imag].map { |part| part.__send__(:as, Types.sum(type)) }
        real.__send__(:elementwise, :complex, imag)
      end

      # An array that shares its elements with a Buffer, so that each sees what is written to the other. It has the
      # buffer's type and count unless it is given others, and may leave out the buffer's end.
      def over(buffer, type: nil, shape: nil)
        engine = Engine.of(Check.typed(buffer, Buffer).context)
        type = Types.check(type || Types.holding(buffer.element_type || :uchar), engine)
        shape = Shapes.check(shape || (buffer.size / Types.size(type)))
        check_shared(buffer, type, shape)
        engine.core.over(buffer, type, shape)
      end

      # From `start`, or 0, up to but not including `stop`. Without a `type:`, :long if all are Integers.
      def arange(start, stop = nil, step = 1, type: nil, context: nil)
        start, stop = 0, start unless stop # rubocop:disable Style/ParallelAssignment -- a swap
        sequence(Sequence.up_to(start, stop, step), type, context)
      end

      # `count` evenly spaced numbers, from `start` to `stop` inclusive.
      def linspace(start, stop, count = 100, type: nil, context: nil)
        sequence(Sequence.between(start, stop, count, integers: Types::RANGES.key?(type.to_s.to_sym)), type, context)
      end

      # `count` numbers from `base**start` to `base**stop`, whose logarithms are evenly spaced.
      def logspace(start, stop, count = 50, base: 10, type: nil, context: nil)
        powers = base.to_f**linspace(start, stop, count, context:)
        type ? powers.cast_to(type) : powers
      end

      # For each vector, a grid that repeats it along the axes of the others. With `indexing: :xy`, as for a picture,
      # the first vector runs along the second axis; with `:ij` each runs along its own.
      def meshgrid(*vectors, indexing: :xy)
        Check.known("indexing", indexing, %i[xy ij])
        return meshgrid(*swap_first(vectors), indexing: :ij).then { swap_first(_1) } if indexing == :xy

        vectors = arrays(vectors)
        vectors.map.with_index(1) do |vector, axes|
          vector.reshape(vector.size, *[1] * (vectors.size - axes)).broadcast_to(vectors.map(&:size))
        end
      end

      # Takes `chosen` where `mask` is set, and `otherwise` elsewhere.
      def where(mask, chosen, otherwise) = (mask.is_a?(NDArray) ? mask : from(mask)).where(chosen, otherwise)

      # How many programs arrays and generators have built in this process, and how many kernels they have launched.
      def statistics = %i[builds launches].zip(ArrayCore.counts).to_h

      # The MemoryPool that a context's arrays draw on.
      def pool(context = nil) = Engine.of(context).pool

      private

      def context_of(data) = (data.context if data.is_a?(NDArray))
      def swap_first(list) = list.take(2).reverse + list.drop(2)

      # Each as an array, in the context of the first that is one.
      def arrays(list)
        known = list.grep(NDArray).first
        list.map { |data| known ? known.__send__(:array_operand, data) : from(data) }
      end

      def check_shared(buffer, type, shape)
        raise ArgumentError, "a buffer holds bytes, not :bool: use :uchar and `ne(0)`" if type == :bool
        if buffer.flags.to_i.anybits?(Mem::READ_ONLY | Mem::WRITE_ONLY)
          raise ArgumentError, "kernels cannot both read and write #{buffer.inspect}"
        end
        return if Shapes.count(shape) * Types.size(type) <= buffer.size

        raise ShapeError, "#{buffer.size} bytes are too few for #{type}s of shape #{shape}"
      end

      def imported(engine, data, type)
        array = data.is_a?(NDArray) ? copy(engine, data) : upload(engine, *Import.read(data, type, engine))
        type && array.element_type != type ? array.cast_to(type) : array
      end

      def copy(engine, array)
        array.context == engine.context ? array.dup : upload(engine, array.to_binary, array.shape, array.element_type)
      end

      def upload(engine, source, shape, type)
        written(shape, type, engine.context) { |bytes| bytes.write(source) }
      end

      # A new array, whose bytes the block writes to the Buffer that it is given.
      def written(shape, type, context)
        engine = Engine.of(context)
        buffer = engine.allocate(Shapes.count(shape), Types.stored(Types.check(type, engine)))
        bytes = buffer.as(:uchar)
        yield bytes
        engine.core.stored(buffer, type, shape)
      ensure
        bytes&.release
      end

      def sequence(numbers, type, context)
        engine = Engine.of(context)
        type = type ? Types.check(type, engine) : numbers.natural_type(engine)
        numbers.to_array(engine, type)
      end
    end
  end
end
