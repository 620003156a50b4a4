# frozen_string_literal: true

require_relative "child_check"

module Clverbs
  module Doctor
    # The RDMA side of a node: the probe, and each active port's health and a transfer through it.
    class RDMACheck
      # The problems that mean no more than that the node has no RDMA, unless they concern a device.
      ABSENCES = %w[not_built no_library no_kernel_support no_device].freeze
      DRIVER_FIX = "Look for the driver's reason in `dmesg`, and reload the adapter's kernel module."
      TRANSFER_FIX = "Check the port's address and error counters with `clverbs rdma`, and look in `dmesg`."

      # A Hash for each port that it has found.
      attr_reader :ports

      def initialize(seconds, required)
        @seconds = seconds
        @required = required
        @ports = []
      end

      # Yields each Finding.
      def run(&)
        probe = ChildCheck.run(:probe_rdma, seconds: @seconds)
        return yield probe.failure(:rdma, "RDMA", fix: DRIVER_FIX) unless probe.success?

        @ports = probe.result[:ports].map { |port| port.except(:findings) }
        probe.result[:problems].each { |problem| yield finding(problem) }
        active(probe.result[:ports]).each do |port|
          yield loopback(*port.values_at(:device, :number))
          port[:findings].map { Finding.from_h(_1) }.each(&)
        end
        @required.of_ports(ports)&.then(&)
      end

      def active(among = ports) = among.select { |port| port[:state] == "active" }

      private

      def finding(problem)
        Finding.new(status(problem), :rdma, problem[:device] || "RDMA", problem[:message],
                    kind: problem[:kind].to_sym, fix: problem[:fix])
      end

      def status(problem)
        return :failure if @required.rdma? && active.empty?

        ABSENCES.include?(problem[:kind]) && !problem[:device] ? :skipped : :warning
      end

      def loopback(device, number)
        port = "#{device} port #{number}"
        child = ChildCheck.run(:loopback, device, number, seconds: @seconds)
        return child.failure(:loopback, port, fix: TRANSFER_FIX) unless child.success?

        way = child.result[:datagram] ? "sent as a datagram" : "written and read back"
        transfer = "#{child.result[:bytes]} bytes #{way}"
        return Finding.ok(:loopback, port, "#{transfer} intact") if child.result[:intact]

        Finding.failure(:loopback, port, "#{transfer} were changed", kind: :wrong_result, fix: TRANSFER_FIX)
      end
    end
  end
end
