# frozen_string_literal: true

module Bench
  # The default OpenCL device. A machine is where a suite runs, and each has a table of its own.
  class OpenCLMachine
    KERNELS = File.expand_path("../kernels", __dir__)

    def self.report(suites, **options) = Report.measure(new(OpenCL.device), suites, **options)

    def initialize(device)
      @device = device
    end

    def name = @device.name.strip
    def description = "#{name}, driver #{@device.driver_version}"
    def to_h = { device: name, driver: @device.driver_version }

    # PLATFORM_NAME DEVICE_INDEX KERNEL_FOLDER
    def worker_arguments = [@device.platform.name, @device.platform.devices.index(@device).to_s, KERNELS]

    def adapt(row) = @device.cpu? ? row.with(**row.on_cpu) : row
    def judges?(row) = @device.cpu? ? row.on_cpu.key?(:targets) : @device.gpu?
    def caveat(rows) = ("Targets with no verdict apply on a GPU only." unless rows.all? { |row| judges?(row) })
  end
end
