# frozen_string_literal: true

require_relative "pass"

module OpenCL
  class NDArray
    # The passes that transform the middle axis of an array of the shape [outer, length, inner], whose length is smooth.
    class FourierPlan
      # `type` is that of the parts.
      def initialize(engine, type, outer, length, inner)
        @engine = engine
        @type = type
        @length = length
        @inner = inner
        @size = outer * length * inner
      end

      # A new buffer from the pool. The input is dense, and unless it is `real` has pairs of parts.
      def call(input, real:, inverse:, scale:)
        sign = inverse ? -1 : 1
        first, *later = pass_lengths
        done = first
        later.reduce(run(input, first, 1, real, [[sign, later.empty? ? sign : 1], scale])) do |source, points|
          done *= points
          run(source, points, done / points, false, [[1, done == @length ? sign : 1], 1])
        ensure
          source.release
        end
      end

      private

      def pass_lengths
        return [@length] if @length <= FourierPass.longest(@engine, @type, @inner)

        Factors.split(@length, FourierPass.longest(@engine, @type, FourierPass::NEIGHBOURS))
      end

      # Lines of so many `points`, after passes whose lengths multiply to `done`.
      def run(source, points, done, real, factors)
        across = @length / points * @inner
        run = done * @inner
        flags = { READS_ALONG: across < FourierPass::NEIGHBOURS, WRITES_ALONG: run < FourierPass::NEIGHBOURS,
                  TWIDDLED: done > 1, REAL_INPUT: real }
        kind = { Index: @size < 1 << 31 ? :uint : :ulong, **flags.transform_values { |flag| flag ? 1 : 0 } }
        pass = @engine.cached([FourierPass, @type, points, kind]) { FourierPass.new(@engine, @type, points, kind) }
        @engine.allocate(@size, Types.stored(Types.complex(@type))).tap do |output|
          pass.launch(output, source, @size / points, across, run, @inner, *factors)
        end
      end
    end

    private_constant :FourierPlan
  end
end
