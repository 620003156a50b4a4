# frozen_string_literal: true

require "rbconfig"
require_relative "harness/c_program"
require_relative "harness/contestant"

# Who takes part, in the order of the table's columns, and the commands that start each one's workers.
module Bench
  ruby = [RbConfig.ruby, "-I", File.expand_path("../lib", __dir__)]
  python = ENV.fetch("PYTHON", "python3")

  contestant :clverbs, "clverbs",
             opencl: -> { [*ruby, "#{__dir__}/workers/clverbs_worker.rb"] },
             info: -> { [*ruby, "#{__dir__}/workers/info_worker.rb", "clverbs"] },
             trace: -> { [*ruby, "#{__dir__}/workers/trace_worker.rb"] },
             peak: -> { [*ruby, "#{__dir__}/workers/peak_worker.rb"] },
             perftest: -> { [*ruby, "#{__dir__}/workers/perftest_worker.rb", "clverbs"] },
             verbs: -> { [*ruby, "#{__dir__}/workers/verbs_worker.rb"] }

  contestant :c, "C",
             opencl: -> { [CProgram.build("#{__dir__}/peers/plain_c.c", "OpenCL", "dl")] },
             verbs: -> { [CProgram.build("#{__dir__}/peers/plain_verbs.c", "ibverbs")] }

  contestant :clinfo, "clinfo", info: -> { [*ruby, "#{__dir__}/workers/info_worker.rb", "clinfo"] }

  contestant :pyopencl, "PyOpenCL", opencl: -> { [python, "#{__dir__}/peers/pyopencl_worker.py"] }

  contestant :cuda, "CUDA", opencl: -> { [python, "#{__dir__}/peers/cuda_worker.py"] }

  contestant :clpeak, "clpeak", peak: -> { [*ruby, "#{__dir__}/peers/clpeak_worker.rb"] }

  contestant :perftest, "perftest", perftest: -> { [*ruby, "#{__dir__}/workers/perftest_worker.rb", "perftest"] }

  # pyverbs comes with the distribution's rdma-core, for the distribution's Python.
  contestant :pyverbs, "pyverbs", verbs: -> { ["/usr/bin/python3", "#{__dir__}/peers/pyverbs_worker.py"] }

  # Bundler, which arrives through RUBYOPT, would hide the peer and offer our drop-in of the same name.
  contestant :opencl_ruby_ffi, "opencl_ruby_ffi",
             opencl: -> { [{ "RUBYOPT" => nil }, RbConfig.ruby, "#{__dir__}/peers/opencl_ruby_ffi_worker.rb"] }
end
