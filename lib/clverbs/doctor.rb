# frozen_string_literal: true

require "clverbs"
require_relative "doctor/opencl_check"
require_relative "doctor/rdma_check"
require_relative "doctor/report"

module Clverbs
  # Checks that a node works, and says how to mend it. No driver is ever called in this process.
  module Doctor
    PARTS = %i[opencl rdma].freeze
    REQUIREMENTS = { gpu: :opencl, rdma: :rdma }.freeze
    TIMEOUT = 30

    private_constant :DeviceFiles, :DriverCheck, :ICD, :ICDFile, :Loader, :OpenCLCheck, :RDMACheck, :ChildCheck

    class << self
      # Gives a Report, and yields each Finding as it is made. Each process that it starts has `timeout` seconds.
      # `required` names the REQUIREMENTS whose absence is a failure, and `only` the one of the PARTS to check.
      def run(timeout: TIMEOUT, required: [], only: nil)
        required = Array(required)
        check_timeout(timeout)
        check_parts(required, only)
        checks = { opencl: OpenCLCheck.new(timeout, gpu: required.include?(:gpu)),
                   rdma: RDMACheck.new(timeout, required: required.include?(:rdma) || only == :rdma) }
        findings = checks.values_at(*(only || PARTS)).flat_map do |check|
          check.enum_for(:run).map { |finding| finding.tap { yield finding if block_given? } }
        end
        Report.new(findings)
      end

      private

      def check_timeout(seconds)
        return if seconds.is_a?(Numeric) && seconds.positive?

        raise ArgumentError, "timeout must be above 0 seconds, not #{seconds.inspect}"
      end

      def check_parts(required, only)
        Check.known("part", only, PARTS) unless only.nil?

        required.each do |name|
          part = REQUIREMENTS.fetch(name) do
            raise ArgumentError, Spelling.unknown("requirement", name, REQUIREMENTS.keys)
          end
          raise ArgumentError, "#{name} is required, but only #{only} is checked" if only && only != part
        end
      end
    end
  end
end
