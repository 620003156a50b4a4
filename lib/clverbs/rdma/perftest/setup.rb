# frozen_string_literal: true

module RDMA
  module Perftest
    # What one end tells the other of a queue pair.
    Key = Struct.new(:lid, :qpn, :psn, :outs, :rkey, :address, :gid, keyword_init: true)

    # What the two ends have settled on.
    Setup = Struct.new(
      :device, :ib_port, :transport, :link_layer, :connection, :qps, :tx_depth, :rx_depth, :post_list, :cq_mod, :mtu,
      :gid_index, :inline_size, :outs, :srq, :rdma_cm, :bidirectional, :peer_version, :local, :remote,
      :pkey_index, :relaxed_ordering, :cuda, :numa_node, keyword_init: true
    ) do
      # Its members, with a Hash for each Key.
      def to_h = each_pair.to_h.merge(local: local.map(&:to_h), remote: remote.map(&:to_h))

      def inspect = "#<#{self.class} #{device} port #{ib_port}, #{qps} #{connection}, MTU #{mtu}>"
    end
  end
end
