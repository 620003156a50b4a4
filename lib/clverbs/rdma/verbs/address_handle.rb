# frozen_string_literal: true

module RDMA
  # Where a datagram goes: a path, and the UD queue pair at its end.
  class AddressHandle
    include Resource

    attr_reader :pd, :qp_num

    def initialize(pd, qp_num)
      @pd = pd
      @qp_num = qp_num
    end

    private

    def summary = "to queue pair #{qp_num}"
  end
end
