# frozen_string_literal: true

require "clverbs"
require_relative "doctor/mpi_check"
require_relative "doctor/numa_check"
require_relative "doctor/opencl_check"
require_relative "doctor/rdma_check"
require_relative "doctor/report"
require_relative "doctor/requirements"

module Clverbs
  # Checks that a node works, and says how to mend it. No driver is ever called in this process.
  module Doctor
    PARTS = %i[opencl rdma mpi].freeze
    REQUIREMENTS = { gpu: :opencl, rdma: :rdma, rate: :rdma }.freeze
    TIMEOUT = 30

    private_constant :DeviceFiles, :DriverCheck, :ICD, :ICDFile, :Loader, :OpenCLCheck, :RDMACheck, :ChildCheck,
                     :MPICheck, :NUMACheck

    class << self
      # Gives a Report, and yields each Finding as it is made. Each process that it starts has `timeout` seconds.
      # `required` has the REQUIREMENTS, as in `[:gpu]` or `{ gpu: 8, rdma: 8, rate: 400 }`. `only` names the one of the
      # PARTS to check.
      def run(timeout: TIMEOUT, required: [], only: nil)
        check_timeout(timeout)
        Check.known("part", only, PARTS) unless only.nil?
        required = Requirements.new(required, only:)
        opencl, rdma = [OpenCLCheck, RDMACheck].map { |check| check.new(timeout, required) }
        checks = { opencl:, rdma:, mpi: MPICheck.new(timeout) }
        findings = []
        [*checks.values_at(*(only || PARTS)), NUMACheck.new(opencl, rdma)].each do |check|
          check.run { |finding| findings << finding.tap { yield finding if block_given? } }
        end
        Report.new(findings, devices: opencl.devices, ports: rdma.ports)
      end

      private

      def check_timeout(seconds)
        return if seconds.is_a?(Numeric) && seconds.positive?

        raise ArgumentError, "timeout must be above 0 seconds, not #{seconds.inspect}"
      end
    end
  end
end
