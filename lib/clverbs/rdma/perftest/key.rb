# frozen_string_literal: true

module RDMA
  module Perftest
    # What one end tells the other of a queue pair. `outs` counts the reads and atomics that it takes at a time. `rkey`
    # and `address` are 0 where it offers no memory, and `gid` is nil on a path without a GRH.
    Key = Struct.new(:lid, :qpn, :psn, :outs, :rkey, :address, :gid, keyword_init: true)
  end
end
