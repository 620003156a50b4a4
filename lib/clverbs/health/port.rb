# frozen_string_literal: true

module Clverbs
  class Health
    # What RDMA::Port#health gives.
    class Port < Health
      # The port counts these only once the errors beneath them have passed a threshold of its own.
      SEVERE = %i[local_link_integrity_errors excessive_buffer_overrun_errors].freeze
      # These tell of the cable and its two ends.
      PHYSICAL = (SEVERE + %i[symbol_error link_error_recovery link_downed port_rcv_errors]).freeze
      # These also count congestion, faults elsewhere, and programs' own mistakes.
      OTHERS = %i[port_rcv_remote_physical_errors port_rcv_switch_relay_errors port_xmit_discards
                  port_rcv_constraint_errors port_xmit_constraint_errors packet_seq_err out_of_sequence
                  local_ack_timeout_err rnr_nak_retry_err implied_nak_seq_err rcvd_seq_err retry_exceeded_err].freeze
      FIX = "Clear the counters (`perfquery -R` on InfiniBand, or a reboot). If they rise again, reseat or replace " \
            "the cable and its transceivers."
      private_constant :SEVERE, :PHYSICAL, :OTHERS, :FIX

      # Its error counters by name, since they were last cleared. Nil if the driver keeps none.
      attr_reader :errors

      def initialize(port) # :nodoc:
        super()
        @subject = port.to_s
        @address = port.device.pci_address
        @pci = PCIDevice.at(@address)
        @link = @pci&.link
        @errors = port.hw_counters.merge(port.counters).slice(*PHYSICAL, *OTHERS).then { _1.freeze if _1.any? }
      end

      # A Doctor::Finding for each thing that is checked.
      def findings = [pcie, counters]

      def to_h = { **super, errors: }

      private

      def pcie = @address ? PCIeFindings.of(@subject, @link) : Finding.skipped(:pcie, @subject, "is on no PCI bus")

      def counters
        physical = errors.to_h.slice(*PHYSICAL)
        return uncounted if physical.empty?

        risen = physical.reject { |_, count| count.zero? }
        return Finding.ok(:counters, @subject, "no link errors in: #{physical.keys.join(", ")}") if risen.empty?

        Finding.new(risen.keys.intersect?(SEVERE) ? :failure : :warning, :counters, @subject,
                    "link errors: #{risen.map { _1.join(" ") }.join(", ")}", kind: :link_errors, fix: FIX)
      end

      def uncounted
        Finding.unknown(:counters, @subject, "its link errors are unknown, as the driver does not count them",
                        fix: "On Ethernet, look in `ethtool -S`. For a virtual function, look on the host.")
      end
    end
  end
end
