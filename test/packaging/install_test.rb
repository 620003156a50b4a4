# frozen_string_literal: true

require "json"
require_relative "acceptance"
require_relative "packaging_case"

# Each test is a whole Rust build, so each checks all that it can.
class InstallTest < PackagingCase
  include Acceptance

  def test_the_whole_gem_installs_alone_and_runs_a_kernel
    needs_rdma_prerequisites
    succeed(*install_command)

    assert_working_install
    refute_match(/built without RDMA/, probe.to_s)
    assert_acceptance_example(installed("gems/*/examples/acceptance").fetch(0))
  end

  def test_without_the_rdma_prerequisites_it_installs_with_opencl_alone
    @home = File.join(@folder, "a path with spaces")
    succeed(*install_command, env: without_rdma_headers)

    assert_working_install
    report = probe
    assert_equal [false, []], report.values_at("available", "devices")
    assert_match(/built without RDMA/, report.dig("problems", 0, "message"))
    assert_match(/apt install .*libibverbs-dev/, report.dig("problems", 0, "fix"))
    assert_equal "[]\n", succeed(RbConfig.ruby, "-rclverbs", "-e", "p RDMA.devices")
  end

  private

  def probe = JSON.parse(succeed(RbConfig.ruby, "-rclverbs", "-rjson", "-e", "puts RDMA.probe.to_h.to_json"))

  def assert_working_install
    assert_equal 1, installed("gems/*").size
    assert_empty installed("**/target")

    libraries = succeed("readelf", "-d", installed("extensions/**/clverbs/clverbs.so").fetch(0))
    assert_match(/NEEDED.*libc\.so/, libraries)
    refute_match(/libOpenCL|libibverbs|librdmacm|libotf2|libopen-trace-format/, libraries)

    assert_match(/\Aclverbs \d/, succeed(installed("bin/clverbs").fetch(0), "--version"))

    # The example checks its own result.
    succeed(RbConfig.ruby, installed("gems/*/examples/saxpy.rb").fetch(0))
  end
end
