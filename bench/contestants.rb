# frozen_string_literal: true

require "rbconfig"
require_relative "harness/c_program"
require_relative "harness/contestant"

# Who takes part, in the order of the table's columns, and the command that starts each one's worker.
module Bench
  contestant :clverbs, "clverbs" do
    [RbConfig.ruby, "-I", File.expand_path("../lib", __dir__), "#{__dir__}/workers/clverbs_worker.rb"]
  end

  contestant :c, "C" do
    [CProgram.build("#{__dir__}/peers/plain_c.c")]
  end

  contestant :pyopencl, "PyOpenCL" do
    [ENV.fetch("PYTHON", "python3"), "#{__dir__}/peers/pyopencl_worker.py"]
  end

  contestant :cuda, "CUDA" do
    [ENV.fetch("PYTHON", "python3"), "#{__dir__}/peers/cuda_worker.py"]
  end

  contestant :opencl_ruby_ffi, "opencl_ruby_ffi" do
    # Bundler, which arrives through RUBYOPT, would hide the peer and offer our drop-in of the same name.
    [{ "RUBYOPT" => nil }, RbConfig.ruby, "#{__dir__}/peers/opencl_ruby_ffi_worker.rb"]
  end
end
