# frozen_string_literal: true

module OpenCL
  class NDArray
    # Arrays of random numbers, from the counter-based generator in kernels/random.cl.
    module Randoms
      DISTRIBUTIONS = %i[uniform normal].freeze
      # What one counter gives: four floats, or two doubles.
      BLOCK_BYTES = 16
      GPU_TUNING = { LANES: 1, STEPS: 4 }.freeze
      CPU_TUNING = { LANES: 16, STEPS: 128 }.freeze
      TYPES = %i[float double].freeze
      WORDS = 2**64
      private_constant :TYPES, :WORDS, :DISTRIBUTIONS, :BLOCK_BYTES, :GPU_TUNING, :CPU_TUNING

      # Floats or doubles, `:uniform` in [0, 1) or standard `:normal`. An element depends only on the seed (its low 64
      # bits) and on its place in row-major order. Uniform ones are the same on every device; normal ones may differ in
      # their last bits. With no seed, one is drawn from Ruby's default generator, which `srand` repeats.
      def random(shape, type: :float, seed: nil, distribution: :uniform, context: nil)
        engine = Engine.of(context)
        shape = Shapes.check(shape)
        type = Types.check(type, engine)
        check_random(type, seed, distribution)
        seed = (seed || ::Random.rand(WORDS)) % WORDS
        count = Shapes.count(shape)
        buffer = engine.allocate(count, type)
        fill_randomly(engine, buffer, count, type, seed:, distribution:) unless count.zero?
        engine.core.stored(buffer, type, shape)
      end

      # Integers in a Range, each as likely as any other, and the same for a seed on every device.
      def randint(range, shape, type: :long, seed: nil, context: nil)
        type = Types.check(type, Engine.of(context))
        least, greatest = integer_bounds(range, type)
        count = Shapes.count(shape = Shapes.check(shape))
        (random_below(greatest - least + 1, count, seed, context) + (least % WORDS)).cast_to(type).reshape(shape)
      end

      # The :long numbers below `count` in a random order, which is the same for a seed on every device.
      def permutation(count, seed: nil, context: nil) = random_words(count, seed, context).argsort

      private

      def integer_bounds(range, type)
        unless [Check.typed(range, Range).begin, range.end].all?(Integer) && range.min
          raise ArgumentError, "randint needs a Range with some Integers in it, not #{range}"
        end
        raise ArgumentError, "randint gives integers, not #{type.inspect}" unless Types.integer?(type)

        range.minmax.each { |bound| Scalars.element(bound, type) }
      end

      # Words from the last, partial run of `span` would favour small numbers. Of a wide span they are drawn again.
      def random_below(span, count, seed, context)
        words = random_words(count, seed, context)
        return words % span if span <= 2**32

        (1..).each do |round|
          unfair = words.ge(WORDS - (WORDS % span))
          break if unfair.none?

          words = unfair.where(random_words(count, seed && (seed + (round << 48)), context), words)
        end
        span == WORDS ? words : words % span
      end

      # A uniform float has 24 random bits.
      def random_words(count, seed, context)
        bits = (random([count, 3], seed:, context:) * (2**24)).cast_to(:ulong)
        (bits[true, 0] << 48) | (bits[true, 1] << 24) | bits[true, 2]
      end

      def check_random(type, seed, distribution)
        raise ArgumentError, "random numbers are :float or :double, not #{type.inspect}" unless TYPES.include?(type)
        raise TypeError, "a seed is an Integer, not #{seed.inspect}" unless seed.nil? || seed.is_a?(Integer)

        Check.known("distribution", distribution, DISTRIBUTIONS)
      end

      def fill_randomly(engine, buffer, count, type, seed:, distribution:)
        tuning = engine.gpu? ? GPU_TUNING : CPU_TUNING
        kind = { DOUBLE: type == :double ? 1 : 0, NORMAL: distribution == :normal ? 1 : 0 }
        kernel = engine.program(:random, kind.merge(tuning))[:fill]
        items = engine.gpu? ? engine.group_for(kernel) : 1
        groups = Engine.ceil_div(count * Types.size(type), items * tuning[:LANES] * tuning[:STEPS] * BLOCK_BYTES)
        engine.launch(kernel, groups, items, buffer, count, seed)
      end
    end
  end
end
