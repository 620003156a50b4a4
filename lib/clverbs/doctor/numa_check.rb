# frozen_string_literal: true

require_relative "finding"

module Clverbs
  module Doctor
    # Whether each GPU has an adapter on its own socket. Traffic between sockets is slower, and may rule out GPUDirect.
    class NUMACheck
      # The firmware rates another part of the same socket below this.
      OTHER_SOCKET = 20

      # It looks at what the two checks have found, once they have run.
      def initialize(opencl, rdma)
        @opencl = opencl
        @rdma = rdma
      end

      # Yields each Finding.
      def run
        ports = @rdma.active.select { |port| port[:pci_address] }
        return if ports.empty?

        @opencl.devices.each { |device| yield finding(device, ports) if device[:gpu] && device[:health] }
      end

      private

      def finding(gpu, ports)
        subject = gpu.values_at(:name, :pci_address).compact.join(" at ")
        distances = ports.to_h { |port| [port[:device], NUMA.distance(*[gpu, port].map { _1[:health][:numa_node] })] }
        adapter, distance = distances.compact.min_by(&:last)
        message = "its nearest active adapter is #{adapter}, at a NUMA distance of #{distance}"
        return Finding.ok(:numa, subject, message) if distance && distance < OTHER_SOCKET
        return unknown(subject) if distances.value?(nil)

        Finding.warning(:numa, subject, message,
                        kind: :far_adapter, fix: "If its socket has an adapter or a free slot, use that.")
      end

      def unknown(subject)
        Finding.unknown(:numa, subject, "its NUMA distance to the adapters is unknown",
                        fix: "Run this on the host, and see that the BIOS tells the kernel each slot's NUMA node.")
      end
    end
  end
end
