# frozen_string_literal: true

require_relative "../cli/doctor_case"
require "socket"
require "support/fake_node"
require "support/fake_rdma"

# The doctor on a node with one GPU and two active ports. Neither can do any work, so their other findings are ignored.
class NodeHealthTest < DoctorCase
  include FakeNode
  include FakeRdma

  ADAPTERS = { "mlx5_0" => "0000:3d:00.0", "mlx5_1" => "0000:9a:00.0" }.freeze

  def setup
    super
    @env = fake_env.merge(install_node(@fake_root), "FAKE_CRASH" => "1")
    numa 0 => [10, 21], 2 => [21, 10]
    pci SLOT, GPU, numa_node: 2
    ADAPTERS.each_key.with_index do |name, index|
      adapter name, numa_node: 2 * index
      sysfs "#{name}/ports/1/rate" => "400 Gb/sec (4X NDR)", "#{name}/ports/1/counters/symbol_error" => 0
    end
  end

  def test_json_names_the_host_and_each_device_and_port_with_its_health
    report = JSON.parse(doctor("--json", env: @env)[1], symbolize_names: true)
    device, = report[:devices]

    assert_equal ["doctor", Socket.gethostname], report.values_at(:command, :host)
    assert_equal [UUID, GPU, "570.1", 31],
                 [*device.values_at(:uuid, :pci_address, :driver), device[:health][:temperature]]
    assert_equal({ device: "mlx5_0", number: 1, state: "active", link_layer: "infiniband", rate: 400.0,
                   firmware: "20.31.1014", board_id: nil, pci_address: ADAPTERS["mlx5_0"],
                   health: { pcie_width: 16, pcie_max_width: 16, pcie_speed: 32.0, pcie_max_speed: 32.0, numa_node: 0,
                             errors: { symbol_error: 0 } } }, report[:ports].first)
  end

  def test_compare_and_the_metrics_read_each_figure_that_the_doctor_writes
    save_report "good"
    nvml vbios: "95", power_limit: 500_000, ecc: 0, pending: 1, failed: 1, temperature: 80, replays: 999,
         corrected: 999, uncorrected: 1, ever_corrected: 2**40, ever_uncorrected: 99, corrected_rows: 999
    pci SLOT, GPU, now: [8, 16.0], best: [8, 16.0], numa_node: 2
    adapter "mlx5_0", now: [16, 16.0], numa_node: 0
    sysfs "mlx5_0/ports/1/rate" => "200 Gb/sec (2X NDR)", "mlx5_0/ports/1/counters/symbol_error" => 999
    save_report "bad", "--prometheus", node("bad.prom")
    Clverbs::CLI.run(["compare", "--json", node("good.json"), node("bad.json")], out: printed = StringIO.new)
    kinds = JSON.parse(printed.string)["findings"].map { _1["kind"] }

    assert_equal %w[corrected_errors ecc_enabled errors firmware lifetime_corrected_errors lifetime_uncorrected_errors
                    pcie_max_speed pcie_replays pcie_speed pcie_width power_limit rate remapped_rows remapping_failed
                    remapping_pending temperature uncorrected_errors], (kinds - %w[failure warning]).sort
    assert_mentions File.read(node("bad.prom")), /device_power_limit_watts{.*#{UUID}.*} 500\.0$/o,
                    /device_remapping_failed{.*} 1$/, /device_throttled{.*reason="idle"} 1$/,
                    /port_errors_total{device="mlx5_0",port="1",counter="symbol_error"} 999$/
  end

  def test_text_gives_each_fault_with_its_fix
    nvml uncorrected: 2, throttle: nil
    adapter "mlx5_1", now: [8, 32.0], numa_node: 0
    sysfs "mlx5_0/ports/1/counters/symbol_error" => 65_535

    assert_mentions doctor(env: @env)[1], /Test device \(Test platform, #{GPU}, #{UUID}\)/o,
                    /^FAIL +Test device at #{GPU}: .* 2 uncorrected, 3 corrected\n +Fix: Trust no/o,
                    /^\? +Test device .*: its throttling is unknown\n +Fix: /,
                    /^FAIL +mlx5_1 port 1: PCIe x8 at 32 GT.s, of a possible x16 .*\n +Fix: Reseat/,
                    /^warn +mlx5_0 port 1: link errors: symbol_error 65535\n +Fix: Clear/,
                    /^warn +Test device .*: its nearest active adapter is mlx5_0, at a NUMA distance of 21$/
  end

  def test_what_is_required_is_counted
    met = findings(required: { gpu: 1, rdma: 2, rate: 400 }).values_at(:devices, :ports, :numa)
    gpus, ports = findings(required: { gpu: 2, rdma: 3 }).values_at(:devices, :ports)

    assert(met.all?(&:ok?), met.inspect)
    assert_finding gpus, :devices, :too_few, "GPUs: 1, and 2 required", "lspci"
    assert_finding ports, :ports, :too_few, "ports: 2, and 3 required", "mlx5_0 port 3 is down"
  end

  def test_a_link_that_came_up_slow_fails_unless_enough_others_are_fast
    sysfs "mlx5_1/ports/1/rate" => "200 Gb/sec (2X NDR)"
    rows = ["rdma=2, RATE=400", "rate=400", "rdma=1,rate=400"].map do |required|
      doctor("--only", "rdma", "--require", required, "--require", "rdma", env: @env)[1][/^.*RDMA: active ports.*/]
    end

    rows.first(2).each { assert_match(/\AFAIL .*: 1, and 2 required; mlx5_1 port 1 has 200 Gb.s/, _1) }
    assert_match(/\Aok /, rows.last)
  end

  def test_a_rate_that_is_unknown_meets_no_requirement
    File.unlink(sysfs_path("mlx5_0/ports/1/rate"))

    assert_finding findings(only: :rdma, required: { rate: 1 })[:ports], :ports, :slow_port, "an unknown rate"
  end

  def test_a_gpu_that_two_drivers_list_counts_once
    gpus = %w[ROCm rusticl].product(%w[0000:3b:00.0 0000:5d:00.0])
                           .map { |platform, pci_address| { gpu: true, platform:, pci_address: } }

    assert_mentions Doctor::Requirements.new({ gpu: 4 }).of_devices(gpus).message, "GPUs: 2,"
  end

  def test_a_ports_counters_are_judged_by_what_they_tell_of_the_link
    code = "RDMA.devices[0].port(1).health.findings.last.status"

    { "hw_counters/packet_seq_err" => "ok", "counters/link_downed" => "warning",
      "counters/local_link_integrity_errors" => "failure" }.each do |counter, status|
      sysfs "mlx5_0/ports/1/#{counter}" => 7

      assert_equal status, evaluate(code), counter
    end
    FileUtils.rm_r(sysfs_path("mlx5_0/ports/1/counters"))

    assert_equal "unknown", evaluate(code)
  end

  def test_a_virtual_function_has_its_physical_ones_link
    pci "0000:3c:00.0", "0000:3d:00.2", now: [0, nil]
    link "bus/pci/devices/0000:3d:00.0", "bus/pci/devices/0000:3d:00.2/physfn"
    link "bus/pci/devices/0000:3d:00.2", "class/infiniband/mlx5_0/device"

    assert_equal 16, evaluate("RDMA.devices[0].port(1).health.pcie_width")
  end

  def test_numa_distance_is_unknown_where_the_firmware_does_not_tell_a_node
    code = "RDMA.devices.map { _1.port(1).health }.then { |one, other| [one.numa_distance(other)] }"

    assert_equal [21], evaluate(code)
    adapter "mlx5_1", numa_node: -1

    assert_equal [nil], evaluate(code)
    assert_predicate findings[:numa], :unknown?
  end

  private

  def save_report(host, *options)
    put "#{host}.json", JSON.generate(JSON.parse(doctor("--json", *options, env: @env)[1]).merge("host" => host))
  end

  def adapter(name, **settings)
    address = ADAPTERS.fetch(name)
    slot = address.sub(/:\h\h:/) { |bus| format(":%02x:", bus[1, 2].hex - 1) }
    pci slot
    pci slot, address, **settings
    link "bus/pci/devices/#{address}", "class/infiniband/#{name}/device"
  end

  def findings(**options) = with_env(@env) { Doctor.run(**options) }.findings.to_h { [_1.check, _1] }
end
