# frozen_string_literal: true

module RDMA
  module Perftest
    # One end of one test, from meeting the peer to closing the device.
    class Session
      # It is the client of `host`, or else a server. Both ends of a loopback can come with their `channel`.
      def initialize(settings, host, channel = nil)
        @settings = settings
        @host = host
        @channel = channel
      end

      def run(&on_result)
        @affinity = Affinity.new(@settings)
        meet
        connect
        results = Rounds.new(@settings, @endpoint, @peer).run(&on_result || proc {})
        Report.new(@settings.test, @setup, results, verified: @settings.verify)
      rescue RDMA::Error => e
        raise explained(e)
      ensure
        @affinity&.release
        @channel&.close
        @endpoint&.close
      end

      private

      # A device that is unfit is reported before any wait for the peer, unless the peer's address is to choose it.
      def meet
        open_channel if @settings.rdma_cm
        @endpoint = Endpoint.new(@settings, (@channel if @settings.rdma_cm))
        @affinity.bind(@endpoint.port.device.numa_node)
        open_channel unless @channel
        @peer = Peer.new(@channel, @settings, client: !@host.nil?)
        @peer.greet(@endpoint.mtu)
        @endpoint.build(@peer)
      end

      def open_channel
        kind = @settings.meets_by_rdma_cm? ? CmChannel : SocketChannel
        @channel = @host ? kind.connect(@host, @settings) : kind.accept(@settings)
        check_source if @host && @settings.bind && @settings.meets_by_rdma_cm?
      end

      def check_source
        chosen = @channel.local_address.ip_address
        return if Addrinfo.getaddrinfo(@settings.bind, nil).any? { |wanted| wanted.ip_address == chosen }

        raise Error.new("with rdma_cm the routing table decides the source: it gives #{chosen}, not #{@settings.bind}",
                        "Route #{@host} through that address's interface, or meet over TCP and name the device.")
      rescue SocketError => e
        raise Error, "cannot resolve #{@settings.bind.inspect}: #{e.message}"
      end

      # perftest's programs differ in where they have their barriers, and all send the keys twice.
      def connect
        is_send = @settings.verb == :send
        join if @settings.rdma_cm
        @peer.exchange_keys(@endpoint.keys.first(1)) if @settings.latency? && !is_send
        @peer.exchange_keys(@endpoint.keys)
        @endpoint.connect(@peer.keys) unless @settings.rdma_cm
        @peer.barrier if is_send
        @peer.exchange_keys(@endpoint.keys)
        announce
        @peer.barrier unless is_send
      end

      def announce
        @setup = @endpoint.setup(@peer, @affinity.numa_node)
        @settings.on_connect&.call(@setup)
      end

      def join
        @peer.barrier
        @channel.join(@endpoint.qps, @endpoint.outs || 1)
        @peer.barrier
      end

      def explained(error)
        kind = error.is_a?(Error) ? error.class : Error
        ends = @peer ? ["  this end: #{describe(@endpoint)}", "  the peer: #{describe(@peer)}"] : []
        advice = @endpoint.partition.advice if @setup && !@settings.rdma_cm
        kind.new([error.message, *ends, *advice].join("\n"))
      end

      # The failure may have taken the device with it.
      def describe(party)
        party.to_s
      rescue RDMA::Error => e
        "unknown (#{e.message})"
      end
    end
    private_constant :Session
  end
end
