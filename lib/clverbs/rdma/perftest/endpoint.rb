# frozen_string_literal: true

module RDMA
  module Perftest
    # One end's device, queues and memory.
    class Endpoint
      attr_reader :port, :gid_index, :buffers, :sizes, :mtu, :queues, :partition

      # The `route` is a channel whose address has chosen the port and the GID.
      def initialize(settings, route = nil)
        @settings = settings
        @port = route ? route.port : choose_port
        @gid_index = route ? route.gid_index : choose_gid
        Iwarp.check(settings, device)
        check_route if route
        @mtu = [port.active_mtu, *(settings.mtu unless settings.rdma_cm)].min
        (@partition = Partition.new(port, settings.pkey_index)).check
        @queues = Queues.new(settings, port, gid_index)
      end

      def qps = queues.qps

      def build(peer)
        @mtu = [mtu, peer.mtu].min
        @sizes = @settings.sizes(mtu)
        check_size
        @context = RDMA.open(device)
        pd = @context.alloc_pd
        (@buffers = Buffers.new(pd, @settings, peer, sizes.max)).allocate
        queues.create(pd)
      rescue RangeError => e
        raise Error.new("#{device.name} cannot hold the queues: #{e.message}", "Lower qps, tx_depth or rx_depth.")
      end

      # How many reads and atomics may be under way.
      def outs
        return unless %i[read atomic].include?(@settings.verb)

        Limits.inbound_reads(device, Limits.outbound_reads(device, @settings.outs))
      end

      def keys
        @keys ||= qps.map.with_index do |qp, index|
          qp_num, psn, lid, gid = qp.endpoint.values_at(:qp_num, :psn, :lid, :gid)
          Key.new(lid:, qpn: qp_num, psn:, outs: outs || 1, gid: (gid if gid_index), **buffers.offer(index))
        end
      end

      # With 7 retries, as in perftest, Soft-RoCE never gives up on a peer. The Watchdog does.
      def connect(peer_keys)
        check_gids(peer_keys)
        qps.zip(peer_keys) do |qp, key|
          qp.connect({ qp_num: key.qpn, **key.to_h.slice(:psn, :lid, :gid) },
                     mtu:, grh: !gid_index.nil?, sl: @settings.sl, traffic_class: @settings.tclass,
                     timeout: @settings.qp_timeout, retry_cnt: 7, max_rd_atomic: key.outs.clamp(1, outs || 1))
        end
      end

      def setup(peer, numa_node)
        Setup.new(
          **@settings.to_h.slice(:connection, :qps, :rdma_cm, :bidirectional, :pkey_index, :relaxed_ordering, :cuda),
          device: device.name, ib_port: port.number, transport: device.transport, link_layer: port.link_layer,
          **queues.sending, rx_depth: queues.rx_depth, inline_size: queues.inline_size, mtu:, gid_index:, outs:,
          srq: @settings.use_srq, numa_node:, peer_version: peer.version, local: keys, remote: peer.keys
        )
      end

      # A count that grows as packets arrive, for an end that gets no completions. Nil if the driver keeps none.
      def packets
        count = port.counters[:port_rcv_packets] || port.hw_counters[:rcvd_pkts]
        count && (count + qps.first.query.fetch(:rq_psn, 0))
      end

      def to_s
        gid = gid_index ? "#{port.gid(gid_index)} (index #{gid_index})" : "none"
        states = [device.port(port.number).state, *qps.map { |qp| "queue pair #{qp.state}" }.uniq]
        "#{port}, LID #{port.lid}, GID #{gid}, MTU #{mtu}, state #{states.join(", ")}"
      end

      def close
        @context&.close
        buffers&.release
      end

      private

      def device = port.device

      def choose_port
        port = RDMA.open(@settings.device) { |context| context.port(@settings.ib_port) }
        port.active? ? port : raise(Error.new("#{port} is #{port.state}", "`clverbs doctor` tells why."))
      end

      # perftest sends a GID on InfiniBand only when it is asked to.
      def choose_gid
        return port.gid(@settings.gid_index).index if @settings.gid_index

        port.default_gid.index if port.link_layer == :ethernet || port.grh_required?
      end

      def check_route
        asked = @settings.device
        asked = asked.is_a?(Device) ? asked.name : asked&.to_s
        { device: [asked, device.name], ib_port: [@settings.ib_port, port.number],
          gid_index: [@settings.gid_index, gid_index] }.each do |name, (wanted, chosen)|
          next if wanted.nil? || wanted == chosen

          raise Error, "with rdma_cm the address decides: it gives #{name} #{chosen.inspect}, not #{wanted.inspect}"
        end
      end

      def check_size
        most, limit = @settings.connection == :ud ? [mtu, "a datagram's MTU"] : [port.max_msg_sz, "#{port}'s limit"]
        raise Error, "a size of #{sizes.max} bytes is more than #{limit} of #{most}" if sizes.max > most
      end

      def check_gids(peer_keys)
        return if peer_keys.all? { |key| key.gid.nil? == gid_index.nil? }

        raise Error.new("only one of the two ends uses a GID", "Give both a gid_index, or neither.")
      end
    end
    private_constant :Endpoint
  end
end
