# frozen_string_literal: true

require "test_helper"
require "support/fake_rdma"

# What Soft-RoCE cannot show: InfiniBand, several ports, PCI, RoCE v1.
class RdmaHardwareTest < ClverbsTest
  include FakeRdma

  LINK_LOCAL = "fe80:0000:0000:0000:0c42:a103:0065:1a2e"
  GLOBAL = "2001:0db8:0000:0000:0000:0000:0000:0001"
  IPV4 = "0000:0000:0000:0000:0000:ffff:c000:02fe"
  LINK_LOCAL_IPV4 = "0000:0000:0000:0000:0000:ffff:a9fe:0001"

  def test_an_infiniband_port_has_a_lid_and_needs_no_grh
    expected = { link_layer: "infiniband", lid: 17, grh_required: false, max_mtu: 4096, active_mtu: 1024,
                 active_width: 4, active_speed: 50.0 }

    assert_equal expected, evaluate("RDMA.devices[0].port(1).to_h").slice(*expected.keys)
    assert evaluate("RDMA.devices[1].port(1).grh_required?")
  end

  def test_a_flag_with_no_name_is_kept
    assert_equal %w[xrc bit31], evaluate("RDMA.devices[0].device_cap_flags")
  end

  def test_an_inactive_port_says_whether_it_lacks_a_cable_or_a_subnet_manager
    waiting, unplugged, *rest = evaluate("RDMA.probe.to_h")[:problems].select { _1[:kind] == "port_down" }

    assert_match(/mlx5_0 port 2.*subnet manager/, waiting.values.join)
    assert_match(/mlx5_0 port 3.*cable/, unplugged.values.join)
    assert_empty rest
  end

  def test_the_adapter_is_located_on_the_pci_bus
    folder = "../../devices/pci0000:3a/0000:3a:00.0/0000:3b:00.1"
    sysfs("#{folder}/numa_node" => 1, "mlx5_0/board_id" => "MT_0000000223", "mlx5_1/device/numa_node" => -1)
    File.symlink(sysfs_path(folder), sysfs_path("mlx5_0/device"))

    assert_equal [["0000:3b:00.1", 1, "MT_0000000223"], [nil, nil, nil]],
                 evaluate("RDMA.devices.map { [_1.pci_address, _1.numa_node, _1.board_id] }")
  end

  def test_counters_leave_out_what_is_not_a_count
    sysfs({ "rate" => "200 Gb/sec (4X HDR)", "counters/port_xmit_data" => 2**63,
            "counters/symbol_error" => "N/A (no PMA)", "hw_counters/out_of_buffer" => 7,
            "hw_counters/lifespan" => 10 }.transform_keys { "mlx5_0/ports/1/#{_1}" })

    assert_equal [200.0, { port_xmit_data: 2**63 }, { out_of_buffer: 7 }],
                 evaluate("RDMA.devices[0].port(1).to_h").values_at(:rate, :counters, :hw_counters)
  end

  def test_an_infiniband_port_defaults_to_its_first_gid_and_hides_unused_ones
    sysfs("mlx5_0/ports/1/gids/0" => LINK_LOCAL, "mlx5_0/ports/1/gids/1" => "fe80#{":0000" * 7}",
          "mlx5_0/ports/1/gids/2" => GLOBAL, "mlx5_0/ports/1/gid_attrs/types/0" => "IB/RoCE v1")

    assert_equal [[0, 2], { index: 0, address: LINK_LOCAL, type: "ib", netdev: nil }],
                 evaluate("RDMA.devices[0].port(1).then { [_1.gids.map(&:index), _1.default_gid.to_h] }")
  end

  def test_a_roce_port_defaults_to_the_most_routable_gid
    version2 = [LINK_LOCAL, GLOBAL, LINK_LOCAL_IPV4, IPV4].product(["RoCE v2"])
    [[IPV4, "IB/RoCE v1"], *version2].zip([0, 2, 4, 6, 7]) do |gid, i|
      sysfs("mlx5_1/ports/1/gids/#{i}" => gid[0], "mlx5_1/ports/1/gid_attrs/types/#{i}" => gid[1])

      assert_equal i, evaluate("RDMA.devices[1].port(1).default_gid.index")
    end
    assert_equal [["::ffff:192.0.2.254", "roce_v1"]], evaluate("[RDMA.devices[1].port(1).gid(0)].map { [_1, _1.type] }")
  end

  def test_a_roce_ports_ip_address_is_that_of_its_gid
    [LINK_LOCAL, GLOBAL, IPV4].each_with_index do |gid, i|
      sysfs("mlx5_1/ports/1/gids/#{i}" => gid, "mlx5_1/ports/1/gid_attrs/ndevs/#{i}" => "eth0")
    end

    assert_equal ["192.0.2.254", GLOBAL, "#{LINK_LOCAL}%eth0"],
                 evaluate("[nil, 1, 0].map { RDMA.devices[1].port(1).ip_address(_1) }")
  end

  def test_a_port_with_no_gid_says_so
    assert_match(/mlx5_1 port 1 has no GID.*IP address/,
                 evaluate("begin; RDMA.devices[1].port(1).default_gid; rescue RDMA::Error => e; e.message; end"))
  end
end
