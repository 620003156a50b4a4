# frozen_string_literal: true

module Clverbs
  class Burn
    # Keeps a device's queue some batches of launches ahead, so that it never waits for the host, and enters each
    # batch that ends in the Result.
    class Pipeline
      BATCH_SECONDS = 0.05
      # Together these stay below the 192 commands that may be in flight on NVIDIA's driver.
      LARGEST_BATCH = 32
      DEPTH = 4

      Batch = Struct.new(:phase, :work, :events, :reading, :callback)

      def initialize(context, result)
        @queue = context.create_command_queue(context.devices.first, properties: OpenCL::CommandQueue::PROFILING_ENABLE)
        @result = result
        @in_flight = []
      end

      # Runs a launch that is not timed.
      def rehearse(launch) = launch.enqueue(@queue).wait

      # How many launches of a phase take about BATCH_SECONDS.
      def batch_size(phase)
        seconds = @result.meters.fetch(phase).launch_seconds
        seconds ? (BATCH_SECONDS / seconds).ceil.clamp(1, LARGEST_BATCH) : 1
      end

      # Yields after each earlier batch that it had to wait for.
      def submit(phase, launches, &)
        launches.each_slice(batch_size(phase)) do |batch|
          events = batch.map { |launch| launch.enqueue(@queue) }
          @in_flight << Batch.new(phase, batch.sum(&:work), events, batch.first.log&.enqueue_read(@queue))
          @queue.flush
          drain(DEPTH, &)
        end
      end

      # Calls the block once all that has been submitted has ended.
      def on_completion(&block) = @in_flight.last.callback = block

      def drain(remaining = 0)
        while @in_flight.size > remaining
          retire(@in_flight.shift)
          yield
        end
      end

      private

      def retire(batch)
        batch.events.reverse_each(&:wait)
        @result.record(batch.reading.wait) if batch.reading
        spans = batch.events.map { |event| (event.profiling_command_start / 1e9)..(event.profiling_command_end / 1e9) }
        @result.meters.fetch(batch.phase).add(batch.work, spans)
        batch.callback&.call
      end
    end
    private_constant :Pipeline
  end
end
