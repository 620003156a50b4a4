# frozen_string_literal: true

module RDMA
  module Perftest
    # The traffic of a test between two connected ends, size by size, with the exchanges that perftest has around it.
    class Rounds
      def initialize(settings, endpoint, peer)
        @settings = settings
        @endpoint = endpoint
        @peer = peer
        @verifier = Verifier.new(settings, endpoint, peer) if settings.verify
      end

      # Yields each result, and gives them all.
      def run(&)
        return run_infinitely(&) if @settings.run_infinitely && !passive?

        results = each_size(&)
        results.concat(hand_over(results.last).each(&)) if @settings.bandwidth? && @settings.one_sided?
        @settings.test == :write_lat ? @peer.linger : @peer.barrier
        results
      end

      private

      def passive? = @settings.one_sided? && !@peer.client?
      def send? = @settings.verb == :send
      def measure(size, &) = Measurement.open(@settings, @endpoint, @peer, size, &)
      def await_peer = @peer.await_with(Watchdog.new(@settings, @endpoint, @peer.channel))

      def run_infinitely(&)
        measure(@endpoint.sizes.first) do |measurement|
          @peer.barrier if send?
          measurement.each_interval(&)
        end
      end

      def each_size
        @endpoint.sizes.filter_map do |size|
          result = @verifier ? @verifier.around(size) { round(size) } : round(size)
          yield result if result
          result
        end
      end

      def round(size)
        result = take(size) unless passive?
        await_peer
        return result unless @settings.bandwidth?

        send? ? conclude_sends(result) : conclude(result)
      end

      def take(size)
        warm_up(size) if @settings.warm_up && @settings.bandwidth? && !send?
        measure(size) do |measurement|
          @peer.barrier { measurement.note_idle } if send? || @settings.bidirectional
          measurement.take
        end
      end

      # As in perftest: a send queue's worth of messages, or one list, which the peer need not know of.
      def warm_up(size)
        depth, list = @endpoint.queues.sending.values_at(:tx_depth, :post_list)
        Measurement.open(@settings, @endpoint, @peer, size, { iterations: list > 1 ? list : depth }, &:drive)
      end

      # A timed run of sends has counted both directions itself.
      def conclude_sends(result)
        result += @peer.exchange_reports(result) if @settings.bidirectional && !@settings.duration
        @peer.barrier if @settings.all
        result
      end

      def conclude(result)
        return result unless @settings.bidirectional

        @peer.barrier if @settings.all
        result + @peer.exchange_reports(result)
      end

      # The server has measured nothing, and is told the client's last result. Gives the results that are new here.
      def hand_over(result)
        @peer.barrier
        theirs = @peer.exchange_reports(result || Bandwidth.new(bytes: 0, iterations: 0, message_rate: 0.0))
        passive? ? [theirs] : []
      end
    end
    private_constant :Rounds
  end
end
