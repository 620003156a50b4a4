# frozen_string_literal: true

module RDMA
  # How long a reliable queue pair keeps trying, and what its device lets it have under way.
  module Limits
    # A dead peer is noticed in about half a second, and one that has posted no receive is waited for.
    # Soft-RoCE takes a retry_cnt of 7 to mean no limit.
    RETRIES = { timeout: 14, retry_cnt: 6, rnr_retry: 7, min_rnr_timer: 12 }.freeze

    # A queue pair's attributes for them are single bytes, whatever its device could do.
    MAX_READS = 255

    # Amazon's number on the PCI bus.
    EFA_VENDOR = 0x1d0f

    # How many a device can answer, or ask for, within the other `limits`. One that is nil is none.
    def self.inbound_reads(device, *limits) = [device.max_qp_rd_atom, MAX_READS, *limits].compact.min
    def self.outbound_reads(device, *limits) = [device.max_qp_init_rd_atom, MAX_READS, *limits].compact.min

    def self.atomics?(device) = device.atomic_cap != :none

    # No attribute tells that EFA refuses them.
    def self.unsignalled_sends?(device) = device.vendor_id != EFA_VENDOR
  end
  private_constant :Limits
end
