# frozen_string_literal: true

module RDMA
  # A request to post in batches, as often as wanted. It is made with the arguments of a QueuePair's `post_` method.
  class WorkRequest
    def inspect = "#<#{self.class} #{opcode}, #{size} bytes>"
  end

  # What QueuePair#prepare makes of WorkRequests.
  class Batch
    def inspect = "#<#{self.class} of #{size} requests>"
  end
end
