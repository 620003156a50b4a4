# frozen_string_literal: true

module Clverbs
  module CLI
    # The table of metrics.
    class Prometheus
      # `scale` takes a report's figure to the base unit.
      Metric = Struct.new(:name, :help, :scale) do
        def self.table(rows) = rows.transform_values { |name, help, scale = 1| new(name, help, scale) }.freeze
      end

      METRICS = Metric.table(
        last_run: ["last_run_timestamp_seconds", "When the command last ran, since the Unix epoch."],
        info: ["info", "The host's name and the version of clverbs."],
        device_info: ["device_info", "A device's driver and firmware."],
        failures: ["failures", "Figures that could not be measured, or were worse than the baseline."],
        healthy: ["healthy", "1 if no check failed."],
        findings: ["findings", "Findings of each status."],
        problems: ["problems", "Failures, warnings and unknowns, by what they are about."],
        throttled: ["device_throttled", "1 for each reason for which the clocks are lowered."],
        port_info: ["port_info", "A port's link layer and firmware."],
        port_active: ["port_active", "1 if the port is active."],
        port_rate: ["port_rate_bytes_per_second", "The port's signalling rate.", 125_000_000],
        port_errors: ["port_errors_total", "The port's error counters."]
      )

      FIGURES = Metric.table(
        memory_bandwidth: ["memory_bandwidth_bytes_per_second", "What kernels read from and write to memory.", 1e9],
        single_flops: ["single_precision_flops", "Operations on floats per second.", 1e9],
        double_flops: ["double_precision_flops", "Operations on doubles per second.", 1e9],
        upload: ["upload_bytes_per_second", "Copies from pinned host memory to the device.", 1e9],
        download: ["download_bytes_per_second", "Copies from the device to pinned host memory.", 1e9],
        launch_latency: ["launch_latency_seconds", "From a kernel's enqueue to its start.", 1e-6]
      )

      link = {
        pcie_width: ["pcie_lanes", "The width of the PCIe link."],
        pcie_max_width: ["pcie_max_lanes", "The greatest width of the PCIe link."],
        pcie_speed: ["pcie_transfers_per_second", "The speed of a PCIe lane.", 1e9],
        pcie_max_speed: ["pcie_max_transfers_per_second", "The highest speed of a PCIe lane.", 1e9],
        numa_node: ["numa_node", "The NUMA node to which it is attached."]
      }

      PORT_HEALTH = Metric.table(link.transform_values { |name, *rest| ["port_#{name}", *rest] })

      DEVICE_HEALTH = Metric.table(
        **link.transform_values { |name, *rest| ["device_#{name}", *rest] },
        pcie_replays: ["device_pcie_replays_total", "PCIe packets that were sent again."],
        temperature: ["device_temperature_celsius", "The device's temperature."],
        slowdown_temperature: ["device_slowdown_temperature_celsius", "The temperature at which it slows down."],
        power: ["device_power_watts", "The power that the device draws."],
        power_limit: ["device_power_limit_watts", "The most power that it may draw."],
        default_power_limit: ["device_default_power_limit_watts", "The power limit that it came with."],
        ecc_enabled: ["device_ecc_enabled", "1 if ECC is on."],
        corrected_errors: ["device_corrected_errors_total", "Corrected ECC errors since the driver was loaded."],
        uncorrected_errors: ["device_uncorrected_errors_total", "Uncorrected ECC errors since the driver was loaded."],
        lifetime_corrected_errors: ["device_lifetime_corrected_errors_total", "All corrected ECC errors."],
        lifetime_uncorrected_errors: ["device_lifetime_uncorrected_errors_total", "All uncorrected ECC errors."],
        remapped_rows: ["device_remapped_rows", "Rows of memory that spares have replaced."],
        remapping_pending: ["device_remapping_pending", "1 if a row is to be replaced at the next reset."],
        remapping_failed: ["device_remapping_failed", "1 if a row could not be replaced."]
      )

      private_constant :Metric, :METRICS, :FIGURES, :PORT_HEALTH, :DEVICE_HEALTH
    end
  end
end
