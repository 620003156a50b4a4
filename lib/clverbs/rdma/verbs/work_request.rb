# frozen_string_literal: true

module RDMA
  # A request to post in batches, as often as wanted. The extension gives the class `recv`, `send`, `write`, `read`,
  # `fetch_add` and `compare_swap`, which take what a queue pair's `post_` methods do, and each request `opcode` and
  # `size`.
  class WorkRequest
    def inspect = "#<#{self.class} #{opcode}, #{size} bytes>"
  end

  # What QueuePair#prepare makes of WorkRequests. The extension gives it `post` and `size`.
  class Batch
    def inspect = "#<#{self.class} of #{size} requests>"
  end
end
