# frozen_string_literal: true

%w[communication flame_graph lines samples score].each { |part| require_relative part }

module Clverbs
  module Trace
    # Where a recording's time went. Each table is an Array of Hashes; times are seconds, summed over all threads.
    class Report
      # The Recording that it is made from.
      attr_reader :recording

      # Reads the folder, or raises an Error if it holds no recording or a damaged one. With the name of a `thread`,
      # the tables of lines, causes and regions have only the threads of that name.
      def initialize(folder, thread: nil)
        @recording = Recording.new(folder)
        @device_nodes, @host_nodes = recording.nodes.partition(&:on_device?)
        @samples = Samples.new(recording, thread)
        keep_thread(thread) if thread
      end

      # The lines of the user's code, the costliest first: each one's `file`, `line`, `text`, `cost` and `share`.
      def lines = Lines.new(@samples).to_a

      # The threads of each name, with their time in each state, and whom they waited `behind` for the GVL.
      def threads = @samples.threads

      # Each kernel, transfer and build, with the `file`, `line` and `path` of calls that caused it.
      def causes = @samples.causes

      # The boxes of a flame graph for the `host`, and of one for the `device`.
      def flames = { host: FlameGraph.of_host(@samples).boxes, device: FlameGraph.of_device(@samples).boxes }

      # Each process's `host_peak` and `device_peak` in bytes, its `collections` of garbage, and their time, `gc`.
      def memory
        rows = recording.processes.select { _1[:memory] }.map do |process|
          gc = process[:threads].flat_map { _1[:samples] }.sum { _1.fetch(:gc, 0) }
          { process: process[:name], **process[:memory], gc: gc / 1e9 }
        end
        rows.sort_by { |row| -row[:host_peak] }
      end

      # Each file's `calls`, `time`, `bytes_read` and `bytes_written`, the most time first.
      def files
        rows = recording.processes.flat_map { _1[:files] }.group_by { _1[:path] }.map do |path, alike|
          sums = %i[calls time bytes_read bytes_written].to_h { |key| [key, alike.sum { _1[key] }] }
          { path:, **sums, time: sums[:time] / 1e9 }
        end
        rows.sort_by { |row| -row[:time] }
      end

      # A sentence for each exception that ended the script or one of its threads.
      def failures
        recording.processes.flat_map do |process|
          process[:failures].map { |text| recording.processes.one? ? text : "#{text} (#{process[:name]})" }
        end
      end

      # The host's regions, the most exclusive time first.
      def flat = by_region(@host_nodes).map { |nodes| totals(nodes) }.sort_by { |row| -row[:exclusive] }

      # The host's call paths, depth first.
      def tree = branches(@host_nodes.reject(&:parent), [])

      # Each kernel's `visits`, and its `time` and `mean` on the device, the most time first.
      def kernels = commands(true).map { |row| row.except(:bytes) }

      # The other commands, in the form of `kernels`, with their `bytes` and `gb_per_second`.
      def transfers
        commands(false).map do |row|
          row.merge(gb_per_second: (row[:bytes] / row[:time] / 1e9 if row[:bytes].positive? && row[:time].positive?))
        end
      end

      # Each process's devices, with their `busy` and `idle` times. A device is idle while its process is being recorded
      # and none of that process's commands is running.
      def devices
        recording.processes.flat_map do |process|
          process[:devices].map do |device|
            idle = [process[:duration] - device[:busy], 0].max
            { process: process[:name], name: device[:name], busy: device[:busy] / 1e9, idle: idle / 1e9,
              idle_fraction: idle.fdiv([process[:duration], 1].max) }
          end
        end
      end

      # Each region's exclusive time across the ranks, those that would gain most from evening out first.
      def imbalance
        present = recording.processes.map { |process| process.dig(:origin, :rank) }.uniq
        return [] if present.one?

        by_region(recording.nodes).map { |nodes| spread(nodes, present) }.sort_by { |row| row[:mean] - row[:max] }
      end

      # For each rank that called MPI, its time `waiting` for others and `transferring`, and its `bytes_sent` and
      # `bytes_received`. The one that waited most comes first.
      def ranks = Communication.new(recording.processes).ranks

      # The point-to-point `messages` and `bytes` that went `from` one rank `to` another, the most bytes first.
      def messages = Communication.new(recording.processes).messages

      # The size that a trace would have, and a filter that would shrink it.
      def score = Score.new(recording.nodes).to_h

      # The text of a filter file for the regions that are brief, frequent and lead to no OpenCL, RDMA or MPI call.
      def filter = Filter.excluding(score[:excluded])

      # All the tables: what `clverbs report --json` prints.
      def to_h
        { partial: recording.partial?, gaps: recording.gaps, notes: recording.notes, duration: recording.duration / 1e9,
          failures:, counter_units: recording.counter_units, processes:, lines:, threads:, flat:, tree:, kernels:,
          transfers:, causes:, devices:, memory:, files:, imbalance:, ranks:, messages:, score: }
      end

      def inspect = "#<#{self.class} of #{recording.inspect}>"

      private

      def keep_thread(name)
        known = recording.processes.flat_map { _1[:threads] }.select { _1[:count].positive? }.map { _1[:name] }.uniq
        raise Error, "no thread is called #{name.inspect}. There are: #{known.join(", ")}" if threads.empty?

        @host_nodes.select! { |node| node.thread == name }
      end

      def processes
        recording.processes.map do |process|
          { name: process[:name], **process[:origin], complete: process[:complete], duration: process[:duration] / 1e9 }
        end
      end

      def by_region(nodes) = nodes.group_by { |node| node.region.__id__ }.values

      def totals(nodes, outermost = nodes.select(&:outermost?))
        { throttled_visits: nil, **nodes.first.region.slice(:name, :role, :throttled_visits, :untraced_visits),
          threads: threads_of(nodes), device: outermost.sum(&:device_time) / 1e9,
          visits: nodes.sum(&:visits), inclusive: outermost.sum(&:time) / 1e9, exclusive: nodes.sum(&:own_time) / 1e9,
          bytes: nodes.sum(&:bytes), counters: counters_of(outermost) }
      end

      def counters_of(nodes) = recording.counters.to_h { |name| [name, nodes.sum { |node| node.counters[name] }] }

      # How many threads and fibers of one process, at most, are summed.
      def threads_of(nodes) = nodes.uniq { _1.location.__id__ }.map { _1.process.__id__ }.tally.values.max

      def branches(siblings, callers)
        by_region(siblings).sort_by { |nodes| -nodes.sum(&:time) }.flat_map do |nodes|
          row = totals(nodes, nodes)
          path = [*callers, row[:name]]
          [{ **row, path: }, *branches(nodes.flat_map(&:children), path)]
        end
      end

      def commands(of_kernels)
        chosen = @device_nodes.select { |node| (node.region[:role] == "kernel") == of_kernels }
        rows = by_region(chosen).map do |nodes|
          row = totals(nodes)
          { **row.slice(:name, :role, :visits, :bytes), time: row[:inclusive],
                                                        mean: row[:inclusive] / [row[:visits], 1].max }
        end
        rows.sort_by { |row| -row[:time] }
      end

      def spread(nodes, ranks)
        times = ranks.to_h { |rank| [rank, 0.0] }
        nodes.each { |node| times[node.process.dig(:origin, :rank)] += node.own_time / 1e9 }
        slowest_rank, max = times.max_by(&:last)
        mean = times.values.sum / ranks.size
        { **nodes.first.region.slice(:name, :role), min: times.values.min, mean:, max:, slowest_rank:,
                                                    ratio: mean.zero? ? 1.0 : max / mean }
      end
    end
  end
end
