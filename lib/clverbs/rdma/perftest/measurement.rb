# frozen_string_literal: true

module RDMA
  module Perftest
    # The traffic of one size at this end, and its result.
    class Measurement
      # Posts the first receives, and ends the traffic after the block.
      def self.open(*parts)
        measurement = new(*parts)
        yield measurement
      ensure
        measurement&.close
      end

      # An `extent` takes the place of the settings' iterations or duration.
      def initialize(settings, endpoint, peer, size, extent = nil)
        @settings = settings
        @endpoint = endpoint
        @peer = peer
        @size = size
        configs = endpoint.qps.each_index.map { |index| queue_pair_config(index) }
        @traffic = Traffic.start(plan(extent || usual_extent), configs)
      rescue ArgumentError, RangeError => e
        raise Error, "cannot use the memory that the peer offers: #{e.message}"
      end

      # To be called just before the peer is let go, so that a receiver knows how early the first message can be.
      def note_idle = @traffic.note_idle

      # Runs to the end, and gives a Bandwidth or a Latency.
      def take
        usage = cpu_usage(@settings.margin)
        drive { |counts| usage&.glance if counts.any?(&:positive?) }
        result(*@traffic.report, cpu_util: usage&.percent)
      end

      # Runs for ever, and yields the Bandwidth of each interval of `duration`.
      def each_interval
        start, usage = start_interval
        before = 0
        drive do |counts|
          next if (time = Clverbs::Clock.now) - start < @settings.duration

          iterations = counts.max - before
          result = Bandwidth.new(bytes: @size, iterations:, message_rate: iterations / (time - start),
                                 cpu_util: usage&.percent)
          # No reports are exchanged, so perftest takes the other direction to be as fast.
          yield @settings.bidirectional ? result + result : result
          start, usage = start_interval
          before = counts.max
        end
      end

      # Runs to the end, and yields the counts of messages on the way.
      def drive
        watchdog = Watchdog.new(@settings, @endpoint, @peer.channel)
        loop do
          is_over, failed = @traffic.advance
          raise Error.new(failed.explanation, "Both ends need the same test, size and options.") if failed
          break if is_over

          watchdog.check(counts = @traffic.counts)
          yield counts if block_given?
        end
      end

      def close = @traffic.close

      private

      def cpu_usage(margin) = (CpuUsage.new(@settings.duration, margin) if @settings.cpu_util && @settings.duration)
      def start_interval = [Clverbs::Clock.now, cpu_usage(0)&.tap(&:glance)]

      def result(messages, seconds, peak_rate, intervals, cpu_util:)
        if messages.zero? || (@settings.latency? && intervals.empty?)
          raise Error.new("too few messages completed between the margins to measure", "Try a longer duration.")
        end

        common = { bytes: @size, iterations: @settings.iters ? @settings.iters * @settings.qps : messages, cpu_util: }
        rate = messages / seconds
        return Latency.new(**common, histogram: histogram(intervals), per_second: rate) if @settings.latency?

        Bandwidth.new(**common, message_rate: rate, peak: peak(peak_rate))
      end

      def peak(rate) = (rate * @size if rate && !@settings.no_peak)

      def histogram(intervals)
        nanoseconds = pace == :round_trip ? 1000.0 : 2000.0
        intervals.map { |time, count| [time / nanoseconds, count] }
      end

      def usual_extent = @settings.run_infinitely ? {} : { iterations: @settings.iters, duration: @settings.duration }

      def plan(extent)
        queues = @endpoint.queues
        { size: @size, pace:, **extent, **@endpoint.buffers.cycle(@size), inline: @size <= queues.inline_size,
          rx_depth:, sleeps: @settings.events, margin: @settings.margin, **queues.sending }
      end

      # The queue pairs each fill their share of a shared queue.
      def rx_depth = (@endpoint.queues.rx_depth || 1) / (@settings.use_srq ? @settings.qps : 1)

      def pace
        case @settings.test
        when :send_lat then @peer.client? ? :ping : :pong
        when :write_lat then @peer.client? ? :pong : :ping
        else @settings.latency? ? :round_trip : :stream
        end
      end

      def queue_pair_config(index)
        buffers = @endpoint.buffers
        config = { qp: @endpoint.qps[index], source: buffers.locals[index] }
        config[:sink] = buffers.targets[index] if @settings.verb == :send || @settings.test == :write_lat
        return config if @settings.verb == :send

        config.merge(verb: @settings.atomic_type || @settings.verb, remote: buffers.remote(@peer.keys[index]),
                     swap: (Verifier::SWAPPED if @settings.verify))
      end
    end
    private_constant :Measurement
  end
end
