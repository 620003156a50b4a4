# frozen_string_literal: true

require "test_helper"
require "support/fake_rdma"

# Loading libibverbs and listing its devices, and the ways in which that fails.
class RdmaLibraryTest < ClverbsTest
  include FakeRdma

  def test_devices_have_their_names_and_guids
    assert_equal [%w[mlx5_0 0c42:a103:0065:1a2e], %w[mlx5_1 f800:0000:0000:0001]],
                 evaluate("RDMA.devices.map { [_1.name, _1.guid] }")
    assert_equal "#<RDMA::Device mlx5_0 0c42:a103:0065:1a2e>", evaluate("RDMA.devices[0].inspect")
  end

  def test_a_device_listed_twice_is_equal_to_itself_only
    assert_equal [true, false, 2], evaluate(<<~RUBY)
      a, b = RDMA.devices, RDMA.devices
      [a == b, a[0] == b[1], (a + b).uniq.size]
    RUBY
  end

  def test_a_kernel_without_devices_suggests_a_driver_or_a_software_device
    assert_problem("no_device", /no RDMA device/, /rdma link add/, count: 0)
    assert_empty evaluate("RDMA.devices", count: 0)
  end

  def test_a_kernel_without_verbs_means_no_devices
    assert_problem("no_kernel_support", /kernel offers no RDMA/, /modprobe ib_uverbs/, errno: Errno::ENOSYS)
    assert_empty evaluate("RDMA.devices", errno: Errno::ENOSYS)
  end

  def test_a_device_that_the_kernel_offers_no_verbs_for_is_named
    sysfs("mlx4_0/node_desc" => "node7")

    assert_problem("no_kernel_support", /mlx4_0/, /modprobe ib_uverbs/, count: 0)
  end

  def test_a_library_that_does_not_load_means_no_devices
    File.write(fake_library, "")

    assert_problem("no_library", /libibverbs.* cannot be loaded.*libibverbs\.so\.1/, /apt install libibverbs1/)
    assert_empty evaluate("RDMA.devices")
  end

  def test_any_other_failure_raises_from_devices_but_not_from_the_probe
    assert_problem("failure", /ibv_get_device_list.*Cannot allocate memory/, /\w/, errno: Errno::ENOMEM)
    assert_match(/ibv_get_device_list.*Cannot allocate memory/,
                 evaluate("begin; RDMA.devices; rescue RDMA::Error => e; e.message; end", errno: Errno::ENOMEM))
  end

  def test_a_device_that_does_not_open_leaves_the_others_available
    { Errno::EACCES => "no_permission", Errno::EIO => "failure" }.each do |open_errno, kind|
      report = evaluate("RDMA.probe.to_h", open_errno:)

      assert report[:available]
      assert_equal [0, 1], report[:devices].map { _1[:ports].size }
      assert_equal [kind, "mlx5_0"], report[:problems].first.values_at(:kind, :device)
    end
  end

  def test_the_library_is_opened_on_first_use_and_not_by_require
    assert_equal [false, true], evaluate(<<~RUBY)
      loaded = -> { File.read("/proc/self/maps").include?("libibverbs") }
      [loaded.call, RDMA.probe && loaded.call]
    RUBY
  end

  def test_a_child_forked_after_first_use_probes_the_same
    assert_equal 0, evaluate(<<~RUBY)
      report = RDMA.probe.to_h
      Process.wait2(fork { exit RDMA.probe.to_h == report }).last.exitstatus
    RUBY
  end

  private

  def assert_problem(kind, message, fix, **fake)
    report = evaluate("RDMA.probe.to_h", **fake)

    assert_equal [false, [], [kind]], [report[:available], report[:devices], report[:problems].map { _1[:kind] }]
    assert_match message, report.dig(:problems, 0, :message)
    assert_match fix, report.dig(:problems, 0, :fix)
  end
end
