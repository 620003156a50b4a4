# frozen_string_literal: true

module RDMA
  module Perftest
    # One end's device, queues and memory.
    class Endpoint
      # What perftest asks for in a latency test.
      INLINE = { send: 236, write: 220 }.freeze
      DATAGRAM_INLINE = 188

      attr_reader :port, :gid_index, :qps, :buffers, :sizes, :mtu, :rx_depth, :inline_size

      # The `route` is a channel whose address has chosen the port and the GID.
      def initialize(settings, route = nil)
        @settings = settings
        @port = route ? route.port : choose_port
        @gid_index = route ? route.gid_index : choose_gid
        check_route if route
        @mtu = [port.active_mtu, *settings.mtu].min
        @qps = []
      end

      def build(peer)
        @mtu = [mtu, peer.mtu].min
        @sizes = @settings.sizes(mtu)
        check_size
        @context = RDMA.open(device)
        pd = @context.alloc_pd
        (@buffers = Buffers.new(pd, @settings, peer, sizes.max)).allocate
        create_qps(pd)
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

      def setup(peer)
        Setup.new(
          **@settings.to_h.slice(:connection, :qps, :tx_depth, :post_list, :cq_mod, :rdma_cm, :bidirectional),
          device: device.name, ib_port: port.number, transport: device.transport, link_layer: port.link_layer,
          rx_depth:, mtu:, gid_index:, inline_size:, outs:, srq: @settings.use_srq, peer_version: peer.version,
          local: keys, remote: peer.keys
        )
      end

      # A count that grows as packets arrive, for an end that gets no completions. Nil if the driver keeps none.
      def packets
        count = port.counters[:port_rcv_packets] || port.hw_counters[:rcvd_pkts]
        count && (count + qps.first.query[:rq_psn])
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

      def create_qps(pd)
        queues = create_queues(pd)
        @inline_size = @settings.inline_size || usual_inline
        @settings.qps.times { qps << create_qp(pd, queues) }
      end

      def create_queues(pd)
        receivers = @settings.use_srq ? 1 : @settings.qps
        @rx_depth = @settings.rx_depth&.then { |depth| [depth, device.max_qp_wr, device.max_cqe / receivers].min }
        channel = @context.create_comp_channel
        { send_cq: @context.create_cq(@settings.tx_depth * @settings.qps, channel:),
          recv_cq: @context.create_cq((rx_depth || 1) * receivers, channel:),
          srq: (pd.create_srq(rx_depth) if @settings.use_srq) }
      end

      def usual_inline
        return 0 if @settings.bandwidth?

        @settings.connection == :ud ? DATAGRAM_INLINE : INLINE.fetch(@settings.verb, 0)
      end

      # A device tells how much inline data it takes only by refusing.
      def create_qp(pd, queues)
        pd.create_qp(@settings.connection, **queues, port: port.number, gid_index:, max_inline_data: inline_size,
                                                     max_send_wr: @settings.tx_depth, max_recv_wr: rx_depth || 1,
                                                     max_send_sge: 1, max_recv_sge: 1)
      rescue RDMA::Error
        raise if @settings.inline_size || inline_size.zero?

        @inline_size /= 2
        retry
      end
    end
    private_constant :Endpoint
  end
end
