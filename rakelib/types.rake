# frozen_string_literal: true

desc "Validate the signatures, and check them against the calls that the tests make"
task types: :compile do
  # Debian names the command after Ruby's version, so ask RubyGems where it is.
  ruby Gem.bin_path("rbs", "rbs"), "-I", "sig", "validate", "--silent"

  Tasks.minitest(
    FileList["test/{opencl,rdma}/**/*_test.rb"],
    preload: ["rbs/test/setup"],
    env: { "RBS_TEST_TARGET" => "OpenCL::*,RDMA::*,Clverbs::*", "RBS_TEST_OPT" => "-I sig",
           "RBS_TEST_LOGLEVEL" => "error" }
  )
end
