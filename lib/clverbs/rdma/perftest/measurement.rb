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

      def initialize(settings, endpoint, peer, size)
        @settings = settings
        @endpoint = endpoint
        @peer = peer
        @size = size
        @traffic = Traffic.start(plan, endpoint.qps.each_index.map { |index| queue_pair_config(index) })
      rescue ArgumentError, RangeError => e
        raise Error, "cannot use the memory that the peer offers: #{e.message}"
      end

      # Runs to the end, and gives a Bandwidth or a Latency.
      def take
        drive { nil }
        messages, seconds, peak_rate, intervals = @traffic.report
        if messages.zero? || (@settings.latency? && intervals.empty?)
          raise Error.new("too few messages completed between the margins to measure", "Try a longer duration.")
        end

        iterations = @settings.iters ? @settings.iters * @settings.qps : messages
        rate = messages / seconds
        return latency(iterations, rate, intervals) if @settings.latency?

        Bandwidth.new(bytes: @size, iterations:, message_rate: rate, peak: peak_rate && (peak_rate * @size))
      end

      # Runs for ever, and yields the Bandwidth of each interval of `duration`.
      def each_interval
        start = Clverbs::Clock.now
        before = 0
        drive do |counts|
          next if (time = Clverbs::Clock.now) - start < @settings.duration

          iterations = counts.max - before
          result = Bandwidth.new(bytes: @size, iterations:, message_rate: iterations / (time - start))
          # No reports are exchanged, so perftest takes the other direction to be as fast.
          yield @settings.bidirectional ? result + result : result
          start = Clverbs::Clock.now
          before = counts.max
        end
      end

      def close = @traffic.close

      private

      def drive
        watchdog = Watchdog.new(@settings, @endpoint, @peer.channel)
        loop do
          is_over, failed = @traffic.advance
          raise Error.new(failed.explanation, "Both ends need the same test, size and options.") if failed
          break if is_over

          watchdog.check(counts = @traffic.counts)
          yield counts
        end
      end

      def latency(iterations, per_second, intervals)
        nanoseconds = pace == :round_trip ? 1000.0 : 2000.0
        histogram = intervals.map { |time, count| [time / nanoseconds, count] }
        Latency.new(bytes: @size, iterations:, histogram:, per_second:)
      end

      def plan
        extent = @settings.run_infinitely ? {} : { iterations: @settings.iters, duration: @settings.duration }
        { size: @size, pace:, **extent, **@endpoint.buffers.cycle(@size), inline: @size <= @endpoint.inline_size,
          rx_depth:, sleeps: @settings.events, **@settings.to_h.slice(:margin, :tx_depth, :post_list, :cq_mod) }
      end

      # The queue pairs each fill their share of a shared queue.
      def rx_depth = (@endpoint.rx_depth || 1) / (@settings.use_srq ? @settings.qps : 1)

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
