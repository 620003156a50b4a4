# frozen_string_literal: true

require "json"
require "tmpdir"
require_relative "rdma_case"

# Runs Ruby against a libibverbs of our own, which LD_LIBRARY_PATH puts ahead of the machine's.
class RdmaLibraryTest < RdmaCase
  DEVICES = [{ name: "mlx5_0", guid: "0c42:a103:0065:1a2e" }, { name: "mlx5_1", guid: "f800:0000:0000:0001" }].freeze
  LIB = File.expand_path("../../lib", __dir__)

  def setup
    require_rdma_build
    @folder = Dir.mktmpdir
    @library = File.join(@folder, "libibverbs.so.1")
    _, errors, status = run_tool("cc", "-shared", "-fPIC", "-o", @library, File.join(__dir__, "fake_libibverbs.c"))
    assert_predicate status, :success?, errors
  end

  def teardown
    FileUtils.remove_entry(@folder) if @folder
  end

  def test_devices_have_their_names_and_guids
    assert_equal({ available: true, devices: DEVICES, problems: [] }, evaluate("RDMA.probe.to_h", count: 2))
    assert_equal "#<RDMA::Device mlx5_0 0c42:a103:0065:1a2e>", evaluate("RDMA.devices[0].inspect", count: 2)
  end

  def test_a_device_listed_twice_is_equal_to_itself_only
    assert_equal [true, false, 2], evaluate(<<~RUBY, count: 2)
      a, b = RDMA.devices, RDMA.devices
      [a == b, a[0] == b[1], (a + b).uniq.size]
    RUBY
  end

  def test_an_empty_list_suggests_a_provider_or_a_software_device
    assert_problem(/no RDMA device/, /ibverbs-providers.*rdma link add/, count: 0)
    assert_empty evaluate("RDMA.devices", count: 0)
  end

  def test_a_kernel_without_verbs_means_no_devices
    assert_problem(/kernel offers no RDMA/, /modprobe ib_uverbs/, errno: Errno::ENOSYS::Errno)
    assert_empty evaluate("RDMA.devices", errno: Errno::ENOSYS::Errno)
  end

  def test_a_library_that_does_not_load_means_no_devices
    File.write(@library, "")

    assert_problem(/libibverbs cannot be loaded.*libibverbs\.so\.1/, /apt install libibverbs1/)
    assert_empty evaluate("RDMA.devices")
  end

  def test_any_other_failure_raises_from_devices_but_not_from_the_probe
    assert_problem(/Operation not permitted/, %r{/dev/infiniband}, errno: Errno::EPERM::Errno)
    name, message = evaluate("begin; RDMA.devices; rescue => e; [e.class, e.message]; end", errno: Errno::EPERM::Errno)

    assert_equal "RDMA::Error", name
    assert_match(%r{ibv_get_device_list failed: Operation not permitted.*/dev/infiniband}, message)
  end

  def test_the_library_is_opened_on_first_use_and_not_by_require
    assert_equal [false, true], evaluate(<<~RUBY, count: 1)
      loaded = -> { File.read("/proc/self/maps").include?("libibverbs") }
      [loaded.call, RDMA.probe && loaded.call]
    RUBY
  end

  def test_a_child_forked_after_first_use_lists_the_same_devices
    assert_equal 0, evaluate(<<~RUBY, count: 2)
      devices = RDMA.devices
      Process.wait2(fork { exit RDMA.devices == devices }).last.exitstatus
    RUBY
  end

  private

  def assert_problem(message, fix, **fake)
    report = evaluate("RDMA.probe.to_h", **fake)

    assert_equal [false, [], 1], [report[:available], report[:devices], report[:problems].size]
    assert_match message, report.dig(:problems, 0, :message)
    assert_match fix, report.dig(:problems, 0, :fix)
  end

  def evaluate(code, count: nil, errno: nil)
    env = { "LD_LIBRARY_PATH" => [@folder, *ENV.fetch("LD_LIBRARY_PATH", nil)].join(":"),
            "FAKE_COUNT" => count&.to_s, "FAKE_ERRNO" => errno&.to_s }
    output, errors, status = Open3.capture3(env, "timeout", "60", RbConfig.ruby, "-I", LIB, "-rclverbs", "-rjson",
                                            "-e", "puts JSON.generate((#{code}))")
    assert_predicate status, :success?, errors
    JSON.parse(output, symbolize_names: true)
  end
end
