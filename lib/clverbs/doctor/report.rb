# frozen_string_literal: true

module Clverbs
  module Doctor
    # All the findings of one run.
    class Report
      # Every Finding, in the order of the checks.
      attr_reader :findings

      # A Hash for each OpenCL device, with its identity and the figures of its health.
      attr_reader :devices

      # The same for each RDMA port.
      attr_reader :ports

      # Doctor.run makes one.
      def initialize(findings, devices: [], ports: [])
        @findings = findings.freeze
        @devices = devices.freeze
        @ports = ports.freeze
      end

      # The findings that make the node unhealthy.
      def failures = findings.select(&:failure?)

      # The findings that need a look, but leave the node healthy.
      def warnings = findings.select(&:warning?)

      # Whether nothing failed.
      def healthy? = failures.empty?

      # The report as `clverbs doctor --json` has it.
      def to_h = { **Identity.of_report("doctor"), healthy: healthy?, findings: findings.map(&:to_h), devices:, ports: }

      def to_s = Finding.summary(findings)
      def inspect = "#<#{self.class} #{self}>"
    end
  end
end
