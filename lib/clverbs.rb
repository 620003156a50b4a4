# frozen_string_literal: true

require_relative "clverbs/version"
require "clverbs/clverbs.so"
require_relative "clverbs/opencl"
require_relative "clverbs/ndarray"
require_relative "clverbs/rdma"
