# frozen_string_literal: true

module Clverbs
  class Peak
    # What the measurements of one device share: a context, the clock and the checks.
    class Bench
      # A figure is the median of so many.
      ROUNDS = 5

      attr_reader :device, :context, :queue, :seconds

      def initialize(device, seconds)
        @device = device
        @seconds = seconds
        @context = OpenCL.create_context([device])
        @queue = context.create_command_queue(device)
        @held = []
      end

      # The program in peak/`name`.cl, with these macros.
      def build(name, **macros)
        options = macros.map { |macro, value| "-D #{macro}=#{value}" }
        context.build(File.read("#{__dir__}/#{name}.cl"), options:)
      end

      # Has large memory freed as soon as the figure is known.
      def hold(memory) = memory.tap { @held << memory }
      def release = @held.shift(@held.size).each(&:release)

      # The largest power of two of bytes that is at most `wanted`, and leaves the device room for other things.
      def room(wanted) = 1 << ([wanted, device.max_mem_alloc_size, device.global_mem_size / 4].min.bit_length - 1)

      # How many seconds the commands that the block enqueues take.
      def time(&)
        elapsed(1, &)
        repeats = (seconds / ROUNDS / elapsed(1, &)).ceil
        Bench.median(Array.new(ROUNDS) { elapsed(repeats, &) / repeats })
      end

      def self.median(values) = values.sort[values.size / 2]

      def check(what, is_right)
        raise WrongResult, "#{device.name} gave a wrong result in #{what}" unless is_right
      end

      private

      def elapsed(repeats, &)
        start = Clock.now
        repeats.times(&)
        queue.finish
        Clock.now - start
      end
    end
    private_constant :Bench
  end
end
