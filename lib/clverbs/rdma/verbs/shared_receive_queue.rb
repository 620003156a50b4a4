# frozen_string_literal: true

module RDMA
  # Receives that any of several queue pairs may use.
  class SharedReceiveQueue
    include Resource

    # The ProtectionDomain that made it.
    attr_reader :pd

    def initialize(pd) # :nodoc:
      @pd = pd
    end

    # Asks for one :srq_limit_reached event, when fewer than `count` receives are left.
    def limit=(count)
      native_arm(Check.within(0..max_wr, count, "the limit"))
    end

    private

    def summary = "of #{max_wr}"
  end
end
