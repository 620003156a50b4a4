# frozen_string_literal: true

# The opencl_ruby_ffi gem begins with `extend Library` in OpenCL, which shows it whether it comes first or second.
module OpenCL
  require_relative "clverbs/both_gems" if respond_to?(:ffi_lib)
  autoload :Library, "#{__dir__}/clverbs/both_gems"
  private_constant :Library
end

require_relative "clverbs/version"
require_relative "clverbs/extension"

# What OpenCL and RDMA share, and the tools that are built on both.
module Clverbs
  autoload :AtomicFile, "#{__dir__}/clverbs/atomic_file"
  autoload :Burn, "#{__dir__}/clverbs/burn"
  autoload :Check, "#{__dir__}/clverbs/check"
  autoload :Child, "#{__dir__}/clverbs/child"
  autoload :Clock, "#{__dir__}/clverbs/clock"
  autoload :Columns, "#{__dir__}/clverbs/columns"
  autoload :Doctor, "#{__dir__}/clverbs/doctor"
  autoload :Environment, "#{__dir__}/clverbs/environment"
  autoload :Fabric, "#{__dir__}/clverbs/fabric"
  autoload :Health, "#{__dir__}/clverbs/health"
  autoload :Identity, "#{__dir__}/clverbs/identity"
  autoload :MPI, "#{__dir__}/clverbs/mpi"
  autoload :NUMA, "#{__dir__}/clverbs/numa"
  autoload :Peak, "#{__dir__}/clverbs/peak"
  autoload :Rank, "#{__dir__}/clverbs/rank"
  autoload :Spelling, "#{__dir__}/clverbs/spelling"
  autoload :Sysfs, "#{__dir__}/clverbs/sysfs"
  autoload :Text, "#{__dir__}/clverbs/text"
  autoload :Trace, "#{__dir__}/clverbs/trace"
  private_constant :Native

  # Records what the process does while the block runs, into a folder.
  #
  # `trace` keeps the events too, and `ruby` adds every Ruby method. `filter` is the path of a Score-P filter.
  # `counters` are perf's or PAPI's names. After `throttle` visits of under 10 µs each, a region's brief visits are
  # left out of the trace. `sample: false` turns the sampling of stacks off.
  def self.record(folder = nil, **options, &) = Trace::Session.record(folder, options, &)

  # Gives the block's time a name in a recording. With none running, it only calls the block.
  def self.region(name)
    visit = Native.enter(name)
    yield
  ensure
    Native.leave(visit) if visit
  end
end

require_relative "clverbs/opencl"
require_relative "clverbs/ndarray"
require_relative "clverbs/rdma"
