# frozen_string_literal: true

module RDMA
  module Perftest
    # What one end tells the other of a queue pair.
    Key = Struct.new(:lid, :qpn, :psn, :outs, :rkey, :address, :gid, keyword_init: true)
  end
end
