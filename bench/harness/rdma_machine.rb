# frozen_string_literal: true

require_relative "guest"

module Bench
  # The first active RDMA device, or the guest's if this machine has none. See OpenCLMachine.
  class RDMAMachine
    attr_reader :name

    def self.report(suites, **options)
      device = RDMA.devices.find(&:active?)
      device ? Report.measure(new(device), suites, **options) : Guest.report(suites, **options)
    end

    def initialize(device)
      @name = device.name
      @port = device.ports.find(&:active?)
    end

    def description = Guest.inside? ? "#{name}, Soft-RoCE in a QEMU guest" : name
    def to_h = { device: name, emulated: emulated? }

    # DEVICE_NAME PORT GID_INDEX, so that the peers take the path that clverbs would choose.
    def worker_arguments = [name, @port.number.to_s, @port.default_gid.index.to_s]

    def adapt(row) = row
    def judges?(_row) = true
    def caveat(_rows) = ("**These are emulated figures: they say nothing of RDMA hardware.**" if emulated?)

    private

    # A software device sits on no bus.
    def emulated? = File.realpath("/sys/class/infiniband/#{name}").start_with?("/sys/devices/virtual/")
  end
end
