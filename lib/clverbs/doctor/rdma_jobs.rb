# frozen_string_literal: true

module Clverbs
  module Doctor
    # What a Worker does with RDMA.
    module RDMAJobs
      # Several packets at any MTU, and with its two copies still within the lowest usual memlock limit.
      BYTES = 12_288

      private

      def probe_rdma
        stage "probing the devices"
        probe = RDMA.probe
        usable = probe.devices.zip(probe.to_h[:devices]).filter_map { |device, report| device if report[:ports].any? }
        { ports: usable.flat_map(&:ports).map { |port| describe_port(port) }, problems: probe.problems.map(&:to_h) }
      end

      def describe_port(port)
        device = port.device
        { device: device.name, number: port.number, state: port.state, link_layer: port.link_layer, rate: port.rate,
          firmware: device.fw_ver, board_id: device.board_id, pci_address: device.pci_address,
          **account_of(port.health) }
      end

      # Writes random bytes through the port and reads them back. Gives their number, and whether both copies match.
      def loopback(name, port)
        stage "opening the device"
        RDMA.open(name) do |context|
          pd = context.alloc_pd
          cq = context.create_cq(4)
          stage "connecting two queue pairs"
          pair = Array.new(2) { pd.create_qp(:rc, cq:, port: port.to_i) }
          connected(pair) { round_trip(pd, cq, pair) }
        rescue RDMA::UnsupportedError
          datagram(pd, cq, port.to_i)
        end
      end

      def connected(pair, &)
        return RDMA::CmLoopback.connect(*pair, &) if pair.first.port.device.iwarp?

        pair.permutation { |one, other| one.connect(other.endpoint) }
        yield
      end

      def round_trip(pd, cq, pair)
        stage "registering memory"
        data = Random.bytes(BYTES)
        source = pd.reg_mr(BYTES).write(data)
        target = pd.reg_mr(BYTES, access: %i[local_write remote_write remote_read])
        # On iWARP the answer to a read arrives as a write.
        copy = pd.reg_mr(BYTES, access: %i[local_write remote_write])
        stage "transferring"
        pair.first.post_write(source, target.remote)
        cq.wait
        pair.first.post_read(copy, target.remote)
        cq.wait
        { bytes: BYTES, intact: [target.read, copy.read].all?(data) }
      end

      # For a device that has no RC queue pairs, such as EFA.
      def datagram(pd, cq, port)
        stage "addressing a datagram"
        sender, receiver = Array.new(2) { pd.create_qp(:ud, cq:, port:) }
        sender.connect(receiver.endpoint)
        stage "registering memory"
        data = Random.bytes(sender.port.active_mtu)
        source = pd.reg_mr(data.bytesize).write(data)
        inbox = pd.reg_mr(RDMA::GRH_SIZE + data.bytesize)
        stage "transferring"
        receiver.post_recv(inbox)
        sender.post_send(source)
        cq.drain(2)
        { bytes: data.bytesize, intact: inbox.read(data.bytesize, offset: RDMA::GRH_SIZE) == data, datagram: true }
      end
    end
  end
end
