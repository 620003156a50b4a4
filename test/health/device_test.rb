# frozen_string_literal: true

require "test_helper"
require "clverbs/minitest"
require "support/fake_node"
require "support/loaders"

# The faults that no machine here has.
class DeviceHealthTest < ClverbsTest
  include FakeNode
  include Loaders

  BRIDGES = %w[0000:37:00.0 0000:38:00.0].freeze

  def self.on_node(behaviour, &) = isolated(behaviour, env: -> { install_node(scratch_folder) }, &)

  on_node "an idle GPU that has clocked down is healthy, and has NVML's figures in our units" do
    assert_equal [UUID, GPU], [OpenCL.device.uuid, OpenCL.device.pci_address]
    assert_equal({ pcie_width: 16, pcie_max_width: 16, pcie_speed: 32.0, pcie_max_speed: 32.0, numa_node: nil,
                   pcie_replays: 2, firmware: "96.00.74.00.01", temperature: 31, slowdown_temperature: 89, power: 71.25,
                   power_limit: 700.0, default_power_limit: 700.0, throttle_reasons: ["idle"], ecc_enabled: true,
                   corrected_errors: 3, uncorrected_errors: 0, lifetime_corrected_errors: 2**33,
                   lifetime_uncorrected_errors: 1, remapped_rows: 5, remapping_pending: false,
                   remapping_failed: false }, health.to_h)
    assert_empty complaints
    assert_healthy strict: true
  end

  on_node "a link that is left asleep is unknown, and gets no traffic" do
    assert_equal [%i[unknown pcie unknown]], complaints(wake: false)
    assert_empty gpu.calls(:clCreateContext)
    assert_equal [%i[unknown pcie unknown]], gpu.failing(:clCreateContext, -2) { complaints }
  end

  on_node "a link that stays slow under load fails" do
    nvml busy_generation: 3

    assert_mentions health.failures.join, GPU, "x16 at 8 GT/s, of a possible x16 at 32 GT/s", "Reseat"
  end

  on_node "each of NVML's faults is a finding with a fix" do
    { { uncorrected: 1 } => %i[failure ecc uncorrected_errors], { ecc: 0, uncorrected: nil } => %i[warning ecc ecc_off],
      { pending: 1 } => %i[failure remapping remapping_pending],
      { failed: 1 } => %i[failure remapping remapping_failed],
      { pending: nil, failed: nil, retirement_pending: 1 } => %i[failure remapping remapping_pending],
      { temperature: 84 } => %i[warning temperature thermal], { temperature: 89 } => %i[failure temperature thermal],
      { power_limit: 300_000 } => %i[warning power power_capped], { throttle: 0x20 } => %i[failure throttling thermal],
      { throttle: 0x48 } => %i[failure throttling thermal], { throttle: 0x88 } => %i[failure throttling power_brake],
      { throttle: 8 } => %i[warning throttling hardware_slowdown], { throttle: 0x117 } => nil,
      { replays: -15 } => %i[failure nvml fault] }.each do |answers, expected|
      nvml(**IDLE_H100, retirement_pending: nil, **answers)

      assert_equal [expected].compact, complaints, answers.inspect
      assert(health.findings.all? { _1.ok? || _1.fix })
    end
  end

  on_node "a GPU that has fallen off the bus fails" do
    nvml uuid: -15

    assert_mentions assert_raises(Minitest::Assertion) { assert_healthy }.message, "fell off the bus", "Xid"
  end

  on_node "what cannot be read is unknown, and never fine" do
    nvml(**IDLE_H100.except(:init, :uuid).transform_values { nil }, power: -4)

    assert_empty health.to_h.compact
    assert_equal(%i[pcie ecc remapping temperature power throttling].map { [:unknown, _1, :unknown] }, complaints)
    assert_healthy
    refusal = assert_raises(Minitest::Assertion) { assert_healthy(strict: true) }

    assert_mentions refusal.message, "ECC errors are unknown"
  end

  on_node "an NVML that does not start, or does not load, gives its reason" do
    nvml init: -18

    assert_mentions health.findings.select(&:unknown?).join, "version mismatch"
    File.unlink(node("libnvidia-ml.so.1"))
    put "libnvidia-ml.so.1", "not a library"

    assert_mentions health.findings.select(&:unknown?).join, "libnvidia-ml.so.1"
  end

  on_node "a part of a GPU is found by its address, and another GPU is not taken for it" do
    nvml uuid: "GPU-other"

    assert_equal 31, health.temperature
    nvml address: "0000:5d:00.0"

    assert_nil health.temperature
  end

  on_node "sysfs gives any vendor's link, against what both of its ends can do" do
    gpu.answer(0x1001 => 0x1002)
    { [[16, 32.0], [16, 32.0]] => [:ok, 16, 32.0], [[16, 16.0], [16, 16.0]] => [:slow_slot, 16, 16.0],
      [[8, 32.0], [8, 64.0]] => [:slow_slot, 8, 32.0], [[16, 32.0], [1, 2.5]] => [:ok, 16, 32.0],
      [[8, 32.0], [16, 32.0]] => [:unknown, 16, 32.0], [[0, nil], [16, 32.0]] => [:unknown, nil, nil] }
      .each do |(now, slot), expected|
        pci SLOT, best: slot
        pci SLOT, GPU, now:, vendor: 0x1002
        found = health(wake: false)

        assert_equal expected, [found.findings.first.kind, found.pcie_max_width, found.pcie_max_speed], [now, slot].to_s
        assert_equal [nil, :unknown], [found.temperature, found.findings.last.status]
      end
  end

  on_node "a narrow link above a switch fails the GPU beneath it" do
    pci BRIDGES.first
    pci(*BRIDGES, now: [4, 32.0])
    pci(*BRIDGES, SLOT)
    pci(*BRIDGES, SLOT, GPU)
    failure, = health.failures

    assert_equal :narrow_link, failure.kind
    assert_mentions failure.message, "x4 at 32 GT/s above the bridge #{BRIDGES.last}"
  end

  on_node "a narrow link whose slot is hidden, as in a cloud, is only a warning" do
    nvml width: 8

    assert_equal [%i[warning pcie narrow_link]], complaints
    pci GPU, now: [8, 32.0]

    assert_equal [%i[warning pcie narrow_link]], complaints
    pci SLOT, best: [32, 16.0]
    pci SLOT, GPU, now: [8, 16.0], best: [16, 16.0]

    assert_equal [%i[warning pcie narrow_link]], complaints
  end

  on_node "a switch in a slow slot matters only if it holds the GPU back" do
    { 16.0 => [], 32.0 => [%i[warning pcie slow_slot]] }.each do |speed, expected|
      pci BRIDGES.first, best: [16, 16.0]
      pci(*BRIDGES, now: [16, 16.0])
      pci(*BRIDGES, SLOT)
      pci(*BRIDGES, SLOT, GPU, now: [16, speed], best: [16, speed])

      assert_equal expected, complaints
    end
  end

  on_node "a GPU whose driver tells no domain is found in any, but is not taken for its twin in another" do
    gpu.answer(0x1001 => 0x1002, 0x1030 => "cl_amd_device_attribute_query\0", 0x4037 => [1, 2, 0, 0].pack("Lx17C3"))
    pci "0001:02:00.0", vendor: 0x1002, numa_node: 1

    assert_equal [16, 1], health.to_h.values_at(:pcie_width, :numa_node)
    pci "0000:02:00.0", vendor: 0x1002, numa_node: 0

    assert_empty health.to_h.compact
  end

  on_node "another vendor's function at the address is not taken for the GPU" do
    pci SLOT, GPU, now: [1, 2.5], vendor: 0x8086, numa_node: 1

    assert_equal [16, nil], health.to_h.values_at(:pcie_width, :numa_node)
  end

  on_node "older drivers tell the address in their vendors' ways" do
    gpu.answer(0x1030 => "cl_nv_device_attribute_query\0", 0x400A => 2, 0x4008 => 0xB1, 0x4009 => 0x1A)

    assert_equal [nil, "0002:b1:03.2"], OpenCL.devices.first.then { [_1.uuid, _1.pci_address] }
    gpu.answer(0x1030 => "cl_amd_device_attribute_query\0", 0x4037 => [1, 0xC3, 0, 1].pack("Lx17C3"))

    assert_equal "0000:c3:00.1", OpenCL.devices.first.pci_address
  end

  def test_a_real_devices_figures_are_each_a_method
    found = OpenCL.device.health
    figures = found.to_h.except(:throttle_reasons)

    assert_equal(figures, figures.keys.to_h { [_1, found.public_send(_1)] })
    assert_equal found.throttle_reasons.to_a.map(&:name), found.to_h[:throttle_reasons].to_a
    assert_predicate found, :healthy?, found.failures.join("\n")
    assert_match(/\A#<Clverbs::Health::Device .*: healthy/, found.inspect)
  end

  private

  def health(**options) = OpenCL.device.health(**options)
  def complaints(**options) = health(**options).findings.reject(&:ok?).map { [_1.status, _1.check, _1.kind] }
end
