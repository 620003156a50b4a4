# frozen_string_literal: true

require "json"

# The reports of a made-up cluster of healthy nodes, whose figures scatter as measurements do. Tests then spoil some.
class Fleet
  COMMANDS = %i[doctor bench burn].freeze

  # Each figure's median, and the standard deviation of its logarithm.
  FIGURES = { memory_bandwidth: [3000, 0.01], single_flops: [60_000, 0.01], double_flops: [30_000, 0.01],
              upload: [55, 0.04], download: [55, 0.04], launch_latency: [5, 0.15] }.freeze
  COUNTERS = %i[symbol_error link_error_recovery link_downed port_rcv_errors port_rcv_remote_physical_errors
                port_rcv_switch_relay_errors port_xmit_discards port_xmit_constraint_errors port_rcv_constraint_errors
                local_link_integrity_errors excessive_buffer_overrun_errors VL15_dropped].freeze
  LINK = { pcie_width: 16, pcie_max_width: 16, pcie_speed: 32.0, pcie_max_speed: 32.0, numa_node: 0 }.freeze
  GPU = { firmware: "96.00.74.00.01", slowdown_temperature: 89, power: 70.5, power_limit: 700.0, pcie_replays: 0,
          default_power_limit: 700.0, throttle_reasons: [], ecc_enabled: true, uncorrected_errors: 0,
          lifetime_uncorrected_errors: 0, remapped_rows: 0, remapping_pending: false, remapping_failed: false }.freeze

  # Each node is a Hash of its reports.
  attr_reader :nodes

  def initialize(size, commands: COMMANDS, gpus: 2, ports: 2, noise: 1, seed: 1)
    @random = Random.new(seed)
    @gpus = gpus
    @ports = ports
    @noise = noise
    @nodes = Array.new(size) do |index|
      host = Fleet.host(index)
      commands.to_h { |command| [command, { command: command.name, host:, clverbs: "0.1.0", **send(command, host) }] }
    end
  end

  def self.host(index) = format("gpu%03d", index)

  def [](index) = nodes.fetch(index)

  def save(folder)
    nodes.each_with_index do |reports, index|
      reports.each do |command, report|
        File.write(File.join(folder, "#{Fleet.host(index)}.#{command}.json"), JSON.pretty_generate(report))
      end
    end
  end

  private

  def doctor(host)
    devices = devices(host) { { gpu: true, health: gpu_health } }
    ports = Array.new(@ports) { port(_1) }
    findings = (devices + ports).product(%w[kernel pcie numa health]).map do |part, check|
      { status: "ok", check:, kind: "ok", subject: part[:pci_address], message: "is as it should be", detail: nil,
        fix: nil }
    end
    { healthy: true, findings:, devices:, ports: }
  end

  def bench(host) = { units: {}, devices: measured(host, FIGURES), failures: [] }

  def burn(host)
    { passed: true, interrupted: false, seconds: 60, failures: [],
      devices: measured(host, FIGURES.slice(:single_flops, :memory_bandwidth)) }
  end

  def measured(host, figures)
    devices(host) { |index| { place: "0:#{index}", figures: figures.transform_values { scattered(*_1) } } }
  end

  def devices(host)
    Array.new(@gpus) do |index|
      { name: "H100", platform: "NVIDIA CUDA", driver: "550.54.15", uuid: "GPU-#{host}-#{index}",
        pci_address: "0000:1#{index}:00.0", **yield(index) }
    end
  end

  def gpu_health
    { **LINK, **GPU, pcie_speed: [2.5, 32.0].sample(random: @random), temperature: @random.rand(30..48),
                     corrected_errors: @random.rand(20), lifetime_corrected_errors: @random.rand(500) }
  end

  def port(index)
    { device: "mlx5_#{index}", number: 1, state: "active", link_layer: "InfiniBand", rate: 400.0,
      firmware: "28.39.1002", board_id: "MT_0838", pci_address: "0000:2#{index}:00.0",
      health: { **LINK, errors: COUNTERS.to_h { [_1, [@random.rand(-30..9), 0].max] } } }
  end

  def scattered(median, deviation)
    normal = Math.sqrt(-2 * Math.log(1 - @random.rand)) * Math.cos(2 * Math::PI * @random.rand)
    median * Math.exp(normal * deviation * @noise)
  end
end
