# frozen_string_literal: true

require_relative "clverbs/version"
require "clverbs/clverbs.so"

# What OpenCL and RDMA share, and the tools that are built on both.
module Clverbs
  autoload :Child, "#{__dir__}/clverbs/child"
  autoload :Doctor, "#{__dir__}/clverbs/doctor"
  autoload :Fabric, "#{__dir__}/clverbs/fabric"
  autoload :Peak, "#{__dir__}/clverbs/peak"
  autoload :Rank, "#{__dir__}/clverbs/rank"
  autoload :Spelling, "#{__dir__}/clverbs/spelling"
end

require_relative "clverbs/opencl"
require_relative "clverbs/ndarray"
require_relative "clverbs/rdma"
