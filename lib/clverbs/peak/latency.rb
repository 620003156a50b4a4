# frozen_string_literal: true

module Clverbs
  class Peak
    # How long an idle device takes to start a kernel, by its own clock.
    class Latency
      SOURCE = "kernel void tick(global int *ticks) { ticks[0]++; }"
      LAUNCHES_PER_SECOND = 4000

      def initialize(bench)
        @bench = bench
        @queue = bench.context.create_command_queue(bench.device, properties: OpenCL::CommandQueue::PROFILING_ENABLE)
      end

      def microseconds
        program = @bench.context.build(SOURCE)
        ticks = @bench.context.buffer(count: 1, type: :int)
        delays = Array.new((@bench.seconds * LAUNCHES_PER_SECOND).ceil + 2) do
          event = program.tick(@queue, 1, ticks).tap(&:wait)
          event.profiling_command_start - event.profiling_command_queued
        end
        @bench.check("the latency kernel", ticks.to_a == [delays.size])
        Bench.median(delays) / 1000.0
      end
    end
    private_constant :Latency
  end
end
