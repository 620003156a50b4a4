# frozen_string_literal: true

module RDMA
  module Perftest
    # One end's queue pairs, and what the device granted them. It may be less than was asked for, with no refusal.
    class Queues
      # What perftest asks for in a latency test.
      INLINE = { send: 236, write: 220 }.freeze
      DATAGRAM_INLINE = 188

      attr_reader :qps, :tx_depth, :rx_depth, :inline_size

      def initialize(settings, port, gid_index)
        @settings = settings
        @port = port
        @gid_index = gid_index
        @tx_depth = settings.tx_depth
        @inline_size = settings.inline_size || usual_inline
        @qps = []
      end

      def create(pd)
        shared = create_shared(pd)
        @settings.qps.times { qps << create_qp(pd, shared) }
        heed_grants
      end

      # The settings of the send queue, within its depth.
      def sending
        post_list = [@settings.post_list, tx_depth].min
        { tx_depth:, post_list:, cq_mod: [@settings.cq_mod, tx_depth].min }
      end

      private

      def create_shared(pd)
        context = pd.context
        device = context.device
        receivers = @settings.use_srq ? 1 : @settings.qps
        @rx_depth = @settings.rx_depth&.then { |depth| [depth, device.max_qp_wr, device.max_cqe / receivers].min }
        channel = context.create_comp_channel
        { send_cq: context.create_cq(tx_depth * @settings.qps, channel:),
          recv_cq: context.create_cq((rx_depth || 1) * receivers, channel:),
          srq: (pd.create_srq(rx_depth) if @settings.use_srq) }
      end

      def usual_inline
        return 0 if @settings.bandwidth?

        @settings.connection == :ud ? DATAGRAM_INLINE : INLINE.fetch(@settings.verb, 0)
      end

      # Most devices tell how much inline data they take only by refusing.
      def create_qp(pd, shared)
        pd.__send__(:create_qp_for, @settings.cuda ? :any_memory : :host_memory, @settings.connection,
                    **shared, port: @port.number, gid_index: @gid_index, pkey_index: @settings.pkey_index,
                              max_inline_data: inline_size, max_send_wr: tx_depth, max_recv_wr: rx_depth || 1,
                              max_send_sge: 1, max_recv_sge: 1)
      rescue RDMA::Error
        raise if @settings.inline_size || inline_size.zero?

        @inline_size /= 2
        retry
      end

      # More than was asked for is left unused: the completion queues have no room for it.
      def heed_grants
        qps.map(&:capabilities).each do |granted|
          @inline_size = [inline_size, granted[:max_inline_data]].min
          @tx_depth = [tx_depth, granted[:max_send_wr]].min
          @rx_depth &&= [rx_depth, granted[:max_recv_wr]].min unless @settings.use_srq
        end
      end
    end
    private_constant :Queues
  end
end
