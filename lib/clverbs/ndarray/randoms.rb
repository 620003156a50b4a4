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
      private_constant :DISTRIBUTIONS, :BLOCK_BYTES, :GPU_TUNING, :CPU_TUNING

      # Floats or doubles, `:uniform` in [0, 1) or standard `:normal`. An element depends only on the seed (its low 64
      # bits) and on its place in row-major order. Uniform ones are the same on every device; normal ones may differ in
      # their last bits. With no seed, one is drawn from Ruby's default generator, which `srand` repeats.
      def random(shape, type: :float, seed: nil, distribution: :uniform, context: nil)
        engine = Engine.of(context)
        shape = Shapes.check(shape)
        type = Types.check(type, engine)
        check_random(type, seed, distribution)
        seed = (seed || ::Random.rand(2**64)) % (2**64)
        count = Shapes.count(shape)
        buffer = engine.allocate(count, type)
        fill_randomly(engine, buffer, count, type, seed:, distribution:) unless count.zero?
        engine.core.stored(buffer, type, shape)
      end

      private

      def check_random(type, seed, distribution)
        raise ArgumentError, "random numbers are :float or :double, not #{type.inspect}" unless Types.float?(type)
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
