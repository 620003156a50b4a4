# frozen_string_literal: true

namespace :test do
  desc "Run the tests that need an RDMA device, in a VM if there is none, on the extension as it is (TEST=glob)"
  task :rdma do
    unwanted = Clverbs::Environment.switch("CLVERBS_RDMA") == false
    next warn "CLVERBS_RDMA=0 leaves the RDMA tests out." if unwanted && !ENV["CI"]

    # Asked of the kernel, so that a broken probe cannot send the tests away from real hardware.
    active = Dir["/sys/class/infiniband/*/ports/*/state"].any? { |state| File.read(state).include?("ACTIVE") }
    launcher = active && Dir["/dev/infiniband/uverbs*"].any? ? [] : ["bin/rdma-vm"]
    env = { "VM_TIMEOUT" => ENV.fetch("VM_TIMEOUT", "3000") }
    files = FileList[ENV.fetch("TEST", "test/verbs/**/*_test.rb")]
    # A whole run checks the signatures too, which saves a second boot. TYPES=0 or 1 decides otherwise.
    files << "test/support/type_checker.rb" if files.any? && ENV.fetch("TYPES", ENV["TEST"] ? "0" : "1") == "1"
    Tasks.minitest(files, env: env.merge("CLVERBS_TYPED" => "RDMA"), launcher:)
  end

  desc "Run the iWARP tests in a VM, on the extension as it is; the first run builds the siw module (TEST=glob)"
  task :iwarp do
    env = { "VM_TIMEOUT" => ENV.fetch("VM_TIMEOUT", "3000") }
    files = FileList[ENV.fetch("TEST", "test/{iwarp/**/*,verbs/doctor}_test.rb")]
    Tasks.minitest(files, env:, launcher: ["bin/iwarp-vm"])
  end
end
