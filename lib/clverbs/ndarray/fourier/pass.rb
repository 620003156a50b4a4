# frozen_string_literal: true

require_relative "butterfly"
require_relative "factors"

module OpenCL
  class NDArray
    # One shape of the kernel in kernels/fft.cl, which transforms many short lines.
    class FourierPass
      CPU_LANES = 8
      # The bytes of local memory for a group's lines. A CPU's are to stay in its second-level cache.
      GPU_TILE = 32 << 10
      CPU_TILE = 256 << 10
      # So many lines side by side fill the least that is worth fetching from memory.
      NEIGHBOURS = 8

      # The longest line of parts of a `type`, where so many lie side by side.
      def self.longest(engine, type, across)
        lines = engine.gpu? && across < NEIGHBOURS ? 1 : NEIGHBOURS
        [capacity(engine, type) / lines, Factors::PRIMES.last].max
      end

      # The points that a group can hold, with room to spare for the gaps between them.
      def self.capacity(engine, type)
        [engine.gpu? ? GPU_TILE : CPU_TILE, engine.local_memory * 2 / 3].min / (2 * Types.size(type))
      end

      # `kind` has the macros that say how the lines lie, and what they hold.
      def initialize(engine, type, length, kind)
        @engine = engine
        @type = type
        @length = length
        @kind = kind
        @radices = Factors.split(length, engine.gpu? && type == :float ? 16 : 8)
        @roots = engine.context.buffer(stages.flat_map { |stage| roots(*stage) }.flat_map(&:rect), type: :"#{type}2")
        group, program = engine.fit(engine.gpu? ? engine.group_size : 1) { |most| build(most) }
        @kernel = program[:transform]
        @together, @share = group_shape(group)
      end

      def launch(output, input, lines, *arguments)
        groups = Engine.ceil_div(lines, @together * lanes)
        @engine.launch(@kernel, groups, @together * @share, output, input, @roots, lines, *arguments)
      end

      private

      def lanes = @engine.gpu? ? 1 : CPU_LANES

      # Each radix, and the product of those before it.
      def stages = @radices.each_with_index.map { |radix, number| [radix, Shapes.count(@radices.take(number))] }

      # What a stage multiplies each result of each butterfly by.
      def roots(radix, before)
        block = @length / before
        [*0...radix].product([*0...(block / radix)]).map do |frequency, offset|
          Complex.polar(1.0, -2 * Math::PI * frequency * offset / block)
        end
      end

      # The lines of a group of at most so many work-items, and the work-items for each.
      def group_shape(most)
        share = @length / @radices.first
        is_along = @kind.values_at(:READS_ALONG, :WRITES_ALONG).all?(1)
        wanted = is_along ? most / 2 / share : [most / share, 2 * NEIGHBOURS].max
        together = [wanted, most, FourierPass.capacity(@engine, @type) / @length].min.clamp(1..)
        [together, [share, most / together].min]
      end

      def build(most)
        together, share = group_shape(most)
        first_roots = stages.each_index.map { |count| stages.take(count).sum { |_, before| @length / before } }
        list = stages.zip(first_roots).map { |stage, first| "X(#{stage.join(", ")}, #{first})" }
        @engine.program(:fft, { T: @type, LANES: lanes, LENGTH: @length, LINES: together, SHARE: share, **@kind,
                                "STAGES(X)": list.join(" "), FIRST_RADIX: @radices.first,
                                "LITERAL(x)": @type == :float ? "x##f" : "x",
                                BUTTERFLIES: @radices.uniq.map { |radix| Butterfly.new(radix).to_s }.join(" ") })
      end
    end

    private_constant :FourierPass
  end
end
