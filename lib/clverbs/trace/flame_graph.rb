# frozen_string_literal: true

module Clverbs
  module Trace
    # Lays weighted paths out as the boxes of a flame graph.
    class FlameGraph
      # A box that would be narrower is left out, which bounds the boxes of each row.
      NARROWEST = 0.001
      # What a thread was doing, where that was not running its own code.
      STATES = { gc: "(garbage collection)", blocked: "(blocked)", device_wait: "(waiting for the device)",
                 gvl_wait: "(waiting for the GVL)" }.freeze

      class << self
        # Each thread's stacks, by the time that it spent in them.
        def of_host(samples)
          new(samples.seen.flat_map do |sample|
            path = [[sample.thread, "thread"], *steps(sample.stack)]
            sample.times.map { |state, time| [STATES.key?(state) ? [*path, [STATES[state], state.name]] : path, time] }
          end)
        end

        # The stacks that caused commands, by the device's time.
        def of_device(samples)
          new(samples.charges.reject(&:build?).map do |charge|
            [[[charge.thread, "thread"], *steps(charge.stack), [charge.region[:name], "device"]], charge.time]
          end)
        end

        private

        def steps(stack)
          stack&.frames.to_a.map do |frame|
            place = " (#{File.basename(frame[:file])}:#{frame[:line]})" unless frame[:owner] == "clverbs"
            ["#{frame[:label]}#{place}", frame[:owner]]
          end
        end
      end

      # Takes pairs of a path and nanoseconds. Each step of a path is a name and a kind.
      def initialize(paths)
        @paths = paths
        @whole = paths.sum(&:last)
      end

      # Each has a `name`, a `kind`, a `depth` and a `time`, and its `start` and `width` as shares of the whole.
      def boxes = @whole.zero? ? [] : row(@paths, 0, 0)

      private

      def row(paths, depth, start)
        groups = paths.group_by { |path, _| path[depth] }.except(nil).sort_by { |_, alike| -alike.sum(&:last) }
        groups.flat_map do |(name, kind), alike|
          time = alike.sum(&:last)
          next [] if time < @whole * NARROWEST

          box = { name:, kind:, depth:, time: time / 1e9, start: start.fdiv(@whole), width: time.fdiv(@whole) }
          [box, *row(alike, depth + 1, (start += time) - time)]
        end
      end
    end
    private_constant :FlameGraph
  end
end
