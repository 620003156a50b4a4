# frozen_string_literal: true

require "ipaddr"
require_relative "values"

module Clverbs
  module CLI
    module Perftest
      # What perftest says of a test before its results: in text, and as the `test_info` of its JSON.
      class Banner
        VERBS = { send: "Send", write: "RDMA_Write", read: "RDMA_Read", atomic: "Atomic" }.freeze

        # A line is left out if the test lacks its fact.
        LINES = [
          " Dual-port       : %<Dual_port>s\t\tDevice         : %<Device>s",
          " Number of qps   : %<Number_of_qps>d\t\tTransport type : %<Transport_type>s",
          " Connection type : %<Connection_type>s\t\tUsing SRQ      : %<Using_SRQ>s",
          " PCIe relax order: %<PCIe_relax_order>s",
          " ibv_wr* API     : %<ibv_wr_API>s",
          " TX depth        : %<TX_depth>d",
          " Post List       : %<Post_List>d",
          " RX depth        : %<RX_depth>d",
          " CQ Moderation   : %<CQ_Moderation>d",
          " Mtu             : %<Mtu>d[B]",
          " Link type       : %<Link_type>s",
          " GID index       : %<GID_index>d",
          " Max inline data : %<Max_inline_data>d[B]",
          " Outstand reads  : %<Outstand_reads>d",
          " rdma_cm QPs\t : %<rdma_cm_QPs>s",
          " Data ex. method : %<Data_ex_method>s",
          " NUMA node       : %<NUMA_node>d"
        ].freeze

        def initialize(run, setup)
          @run = run
          @settings = run.settings
          @setup = setup
        end

        def to_h = { test: title.tr(" ", "_"), **transport, **queues, **path, **meeting }.compact

        def lines
          facts = to_h
          facts[:Data_ex_method] += " \tTOS    : #{facts[:TOS]}" if facts.key?(:TOS)
          known = LINES.select { |line| facts.key?(line[/<(\w+)>/, 1].to_sym) }
          [(" " * 20) + title, *known.map { |line| format(line, facts) }]
        end

        def address_lines
          { local: @setup.local, remote: @setup.remote }.flat_map do |side, keys|
            keys.flat_map { |key| [address_line(side, key), *(gid_line(key.gid) if key.gid)] }
          end
        end

        private

        def title
          [VERBS.fetch(@run.verb), (Values::ATOMICS.key(@settings.atomic_type) if @run.verb == :atomic),
           ("Bidirectional" if @settings.bidirectional), ("Post List" if post_list),
           @run.latency? ? "Latency" : "BW", "Test"].compact.join(" ")
        end

        def transport
          { Dual_port: "OFF", Device: @setup.device, Number_of_qps: @setup.qps,
            Transport_type: @setup.transport == :iwarp ? "IW" : "IB",
            Connection_type: @setup.connection.to_s.upcase, Using_SRQ: switch(@setup.srq),
            PCIe_relax_order: switch(@setup.relaxed_ordering), ibv_wr_API: "OFF" }
        end

        def queues
          { TX_depth: (@setup.tx_depth if @run.transmits?), Post_List: post_list,
            RX_depth: (@setup.rx_depth if @run.receives?), CQ_Moderation: (@setup.cq_mod unless @run.latency?) }
        end

        def path
          { Mtu: @setup.mtu, Link_type: @setup.link_layer == :ethernet ? "Ethernet" : "IB", GID_index: @setup.gid_index,
            **(@run.fetches? ? { Outstand_reads: @setup.outs } : { Max_inline_data: @setup.inline_size }) }
        end

        def meeting
          { rdma_cm_QPs: switch(@setup.rdma_cm), cuda_device: @setup.cuda,
            Data_ex_method: @settings.meets_by_rdma_cm? ? "rdma_cm" : "Ethernet", TOS: @settings.tos,
            NUMA_node: @setup.numa_node }
        end

        def post_list = (@setup.post_list if @setup.post_list > 1)
        def switch(value) = value ? "ON" : "OFF"

        def address_line(side, key)
          line = " #{side} address: LID %<lid>#04x QPN %<qpn>#06x PSN %<psn>#06x"
          line += " OUT %<outs>#04x" if @run.verb == :read
          line += " RKey %<rkey>#08x VAddr %<address>#016x" if %i[read write].include?(@run.verb)
          format(line, key.to_h)
        end

        # perftest prints a GID's bytes in decimal.
        def gid_line(gid) = " GID: #{IPAddr.new(gid).hton.bytes.map { |byte| format("%02d", byte) }.join(":")}"
      end
    end
  end
end
