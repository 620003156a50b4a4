# frozen_string_literal: true

module RDMA
  # Where a datagram goes: a path, and the UD queue pair at its end.
  class AddressHandle
    include Resource

    # The ProtectionDomain that made it.
    attr_reader :pd

    # The number of the queue pair at its end.
    attr_reader :qp_num

    def initialize(pd, qp_num) # :nodoc:
      @pd = pd
      @qp_num = qp_num
    end

    private

    def summary = "to queue pair #{qp_num}"
  end
end
