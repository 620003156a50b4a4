# frozen_string_literal: true

require_relative "pass"

module OpenCL
  class NDArray
    # The passes that transform the middle axis of arrays of the shape [outer, length, inner], whose length is smooth.
    class FourierPlan
      # What a plan depends on. `type` is that of the parts, and unless the input is `real` it has pairs of them.
      Form = ::Struct.new(:type, :points, :inner, :real, :index)

      # A new buffer from the pool, with the transform of a dense array.
      def self.call(input, (outer, length, inner), real:, inverse:, scale:)
        engine = Engine.of(input.context)
        size = outer * length * inner
        form = Form.new(Types.part(input.element_type), length, [inner, FourierPass::NEIGHBOURS].min, real,
                        size < 1 << 31 ? :uint : :ulong)
        plan = engine.cached(form) { new(engine, form) }
        plan.call(input.__send__(:native_buffer).first, size, inner, inverse ? -1 : 1, scale)
      end

      def initialize(engine, form)
        @engine = engine
        @form = form
        @pair = Types.stored(Types.complex(form.type))
        lengths = pass_lengths
        @passes = lengths.each_with_index.map do |points, number|
          done = Shapes.count(lengths.take(number))
          [pass(points, done), points, done]
        end
      end

      # The first pass scales. It and the last multiply the imaginary parts by `sign`. Each releases its source.
      def call(input, size, inner, sign, scale)
        @passes.reduce(input) do |source, (pass, points, done)|
          later = @form.points / points / done
          factors = [[done == 1 ? sign : 1, later == 1 ? sign : 1], done == 1 ? scale : 1]
          @engine.allocate(size, @pair).tap do |output|
            pass.launch(output, source, size / points, later * done * inner, done * inner, inner, *factors)
          end
        ensure
          source.release
        end
      end

      private

      def pass_lengths
        return [@form.points] if @form.points <= FourierPass.longest(@engine, @form.type, @form.inner)

        Factors.split(@form.points, FourierPass.longest(@engine, @form.type, FourierPass::NEIGHBOURS))
      end

      # For lines of so many `points`, after passes whose lengths multiply to `done`.
      def pass(points, done)
        reads_along, writes_along = [@form.points / points, done].map { _1 * @form.inner < FourierPass::NEIGHBOURS }
        flags = { READS_ALONG: reads_along, WRITES_ALONG: writes_along, TWIDDLED: done > 1,
                  REAL_INPUT: @form.real && done == 1 }
        kind = { Index: @form.index, **flags.transform_values { |flag| flag ? 1 : 0 } }
        @engine.cached([FourierPass, @form.type, points, kind]) { FourierPass.new(@engine, @form.type, points, kind) }
      end
    end

    private_constant :FourierPlan
  end
end
