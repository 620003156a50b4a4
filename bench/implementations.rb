# frozen_string_literal: true

require "rbconfig"
require_relative "harness/c_program"
require_relative "harness/implementation"

# Who takes part, in the order of the table's columns, and the commands that start each one's workers.
module Bench
  ruby = [RbConfig.ruby, "-I", File.expand_path("../lib", __dir__)]
  python = ENV.fetch("PYTHON", "python3")
  ranks = ->(*command) { [*ruby, "#{__dir__}/workers/mpi_worker.rb", *command, "--"] }
  mpicc = ENV.fetch("MPICC", "mpicc")

  implementation :clverbs, "clverbs",
                 opencl: -> { [*ruby, "#{__dir__}/workers/clverbs_worker.rb"] },
                 info: -> { [*ruby, "#{__dir__}/workers/info_worker.rb", "clverbs"] },
                 compare: -> { [*ruby, "#{__dir__}/workers/compare_worker.rb"] },
                 programs: -> { [*ruby, "#{__dir__}/workers/programs_worker.rb"] },
                 numerics: -> { [*ruby, "#{__dir__}/workers/numerics_worker.rb"] },
                 files: -> { [*ruby, "#{__dir__}/workers/files_worker.rb"] },
                 trace: -> { [*ruby, "#{__dir__}/workers/trace_worker.rb"] },
                 peak: -> { [*ruby, "#{__dir__}/workers/peak_worker.rb"] },
                 burn: -> { [*ruby, "#{__dir__}/workers/burn_worker.rb", "burn"] },
                 mpi: -> { ranks.call(*ruby, "#{__dir__}/workers/mpi_ranks.rb") },
                 perftest: -> { [*ruby, "#{__dir__}/workers/perftest_worker.rb", "clverbs"] },
                 verbs: -> { [*ruby, "#{__dir__}/workers/verbs_worker.rb"] }

  implementation :c, "C",
                 opencl: -> { [CProgram.build("#{__dir__}/peers/plain_c.c", "OpenCL", "dl")] },
                 mpi: -> { ranks.call(CProgram.build("#{__dir__}/peers/plain_mpi.c", compiler: mpicc)) },
                 verbs: -> { [CProgram.build("#{__dir__}/peers/plain_verbs.c", "ibverbs")] }

  implementation :clinfo, "clinfo", info: -> { [*ruby, "#{__dir__}/workers/info_worker.rb", "clinfo"] }

  implementation :pyopencl, "PyOpenCL", opencl: -> { [python, "#{__dir__}/peers/pyopencl_worker.py"] }

  implementation :cuda, "CUDA",
                 opencl: -> { [python, "#{__dir__}/peers/cuda_worker.py"] },
                 numerics: -> { [python, "#{__dir__}/peers/numerics_worker.py", "cuda"] },
                 files: -> { [python, "#{__dir__}/peers/files_worker.py", "cuda"] }

  implementation :numpy, "NumPy",
                 programs: -> { [python, "#{__dir__}/peers/programs_worker.py", "numpy"] },
                 numerics: -> { [python, "#{__dir__}/peers/numerics_worker.py", "numpy"] },
                 files: -> { [python, "#{__dir__}/peers/files_worker.py", "numpy"] }

  { torch_compile: "torch.compile", jax: "JAX" }.each do |name, title|
    implementation name, title, programs: -> { [python, "#{__dir__}/peers/programs_worker.py", name.to_s] }
  end

  implementation :mpi4py, "mpi4py", mpi: -> { ranks.call(python, "#{__dir__}/peers/mpi4py_ranks.py") }

  implementation :clpeak, "clpeak", peak: -> { [*ruby, "#{__dir__}/peers/clpeak_worker.rb"] }

  implementation :peak, "clverbs bench", burn: -> { [*ruby, "#{__dir__}/workers/burn_worker.rb", "peak"] }

  implementation :perftest, "perftest", perftest: -> { [*ruby, "#{__dir__}/workers/perftest_worker.rb", "perftest"] }

  # pyverbs comes with the distribution's rdma-core, for the distribution's Python.
  implementation :pyverbs, "pyverbs", verbs: -> { ["/usr/bin/python3", "#{__dir__}/peers/pyverbs_worker.py"] }

  # Bundler, which arrives through RUBYOPT, would hide the peer and offer our drop-in of the same name.
  implementation :opencl_ruby_ffi, "opencl_ruby_ffi",
                 opencl: -> { [{ "RUBYOPT" => nil }, RbConfig.ruby, "#{__dir__}/peers/opencl_ruby_ffi_worker.rb"] }
end
