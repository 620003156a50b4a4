# frozen_string_literal: true

require "fileutils"

# Runs a copy of examples/acceptance on the gem that a PackagingCase has installed.
module Acceptance
  # PoCL's one device.
  MODEST = %w[KIND=cpu DEVICES=1 MEMORY_GIB=0.1 BANDWIDTH_GB_S=0.01 RDMA_PORTS=0].freeze
  BRIEF_BURN = %w[BURN_SECONDS=0.2 BURN_MEMORY=0.01].freeze
  GREEDY = %w[KIND=cpu DEVICES=99 MEMORY_GIB=99999 BANDWIDTH_GB_S=99999 RDMA_PORTS=99].freeze

  private

  def assert_acceptance_example(example)
    FileUtils.cp_r("#{example}/.", @folder)
    assert_node_accepted
    assert_active_port_accepted
    assert_node_rejected
  end

  def assert_node_accepted
    output = succeed(*PackagingCase::RAKE, *MODEST, *BRIEF_BURN, env: users_gems)

    assert_match(/^node +3 +0 +0 +0 .* ok$/, output)
    assert_match(/^\d:0 .* 4 +0 +0 +0 .* ok$/, output)
  end

  # Only the doctor's check of the ports, because PoCL is very slow in the guest.
  def assert_active_port_accepted
    guest = File.join(PackagingCase::ROOT, "bin/rdma-vm") unless probe.fetch("available")
    check = "puts Clverbs::Doctor.run(only: :rdma, required: { rdma: 1 }, timeout: 300).findings.select(&:ok?)"

    assert_match(/^RDMA: active ports: \d+, and 1 required/,
                 succeed(*guest, RbConfig.ruby, "-rclverbs", "-e", check, env: users_gems))
  end

  def assert_node_rejected
    test = File.join(@folder, "device_test.rb")
    File.write(test, File.read(test).sub("y[i] += a", "y[i] -= a"))
    output, status = capture(*PackagingCase::RAKE, *GREEDY, *BRIEF_BURN, env: users_gems)

    assert_equal 1, status.exitstatus, output
    ["test_device_count: Found 1 ", /test_drivers_and_ports: /, /test_memory: .* below 99999/,
     /test_bandwidth: .* below 99999/, /test_right_answer: \d+ of 100000 elements differ/].each do |complaint|
      assert_match complaint, output
    end
  end

  # Rake and Minitest are the user's own. What steers this test run must not steer that one.
  def users_gems
    { "GEM_PATH" => [@home, *Gem.path].join(":"), **%w[TEST TESTOPTS JUNIT CLVERBS_DEVICE].to_h { [_1, nil] } }
  end
end
