# frozen_string_literal: true

namespace :test do
  desc "Run the tests that need an RDMA device, in a VM if there is none, on the extension as it is (TEST=glob)"
  task :rdma do
    next warn "CLVERBS_RDMA=0 leaves the RDMA tests out." if ENV["CLVERBS_RDMA"] == "0" && !ENV["CI"]

    # Asked of the kernel, so that a broken probe cannot send the tests away from real hardware.
    active = Dir["/sys/class/infiniband/*/ports/*/state"].any? { |state| File.read(state).include?("ACTIVE") }
    launcher = active && Dir["/dev/infiniband/uverbs*"].any? ? [] : ["bin/rdma-vm"]
    env = { "VM_TIMEOUT" => ENV.fetch("VM_TIMEOUT", "1800") }
    Tasks.minitest(FileList[ENV.fetch("TEST", "test/verbs/**/*_test.rb")], env:, launcher:)
  end
end
