# frozen_string_literal: true

require_relative "doctor"
require_relative "health/pci_device"
require_relative "health/pcie_findings"

module Clverbs
  # The state of a device or a port at one moment: figures, of which an unknown one is nil, and what they mean.
  class Health
    autoload :Device, "#{__dir__}/health/device"
    autoload :Port, "#{__dir__}/health/port"

    Finding = Doctor::Finding
    private_constant :Finding, :Link, :PCIDevice, :PCIeFindings

    # The lanes that its PCIe link has, or else those of a degraded link on its way to the CPU.
    def pcie_width = @link&.width

    # The most lanes that both ends of that link can use.
    def pcie_max_width = @link&.max_width

    # The speed of each lane in GT/s.
    def pcie_speed = @link&.speed

    # The highest speed that both ends can use.
    def pcie_max_speed = @link&.max_speed

    # The NUMA node that it is attached to.
    def numa_node = @pci&.numa_node

    # How far it is from another device or port, as the firmware rates it: 10 on the same NUMA node, and 20 or more on
    # another socket.
    def numa_distance(other) = NUMA.distance(numa_node, Check.typed(other, Health).numa_node)

    # The findings that make it unhealthy.
    def failures = findings.select(&:failure?)

    # Whether nothing that could be read is a failure. The findings say what could not.
    def healthy? = failures.empty?

    # The figures, as `clverbs doctor --json` has them.
    def to_h = { pcie_width:, pcie_max_width:, pcie_speed:, pcie_max_speed:, numa_node: }

    def inspect = "#<#{self.class} #{@subject}: #{Finding.summary(findings)}>"
  end
end
