# frozen_string_literal: true

require_relative "probe/diagnosis"

module RDMA
  # What RDMA.probe found at one moment: the devices, and the problems that stand in their way.
  class Probe
    # The Devices that libibverbs lists, usable or not.
    attr_reader :devices

    # The Problems that were found. There can be some even if RDMA is available.
    attr_reader :problems

    # What RDMA.probe does. With the name of a `device`, it leaves out the other devices and their problems.
    def self.run(device = nil) = new(device)

    private_class_method :new

    def initialize(only)
      @problems = []
      @available = false
      @devices = list.select { |device| only.nil? || device.name == only }.freeze
      @reports = @devices.map { |device| examine(device) }.freeze
      @problems.concat(Diagnosis.memlock) if @devices.any?
      @problems.select! { |problem| [nil, only].include?(problem.device) } if only
      @problems.freeze
    end

    # Whether this process can open a device that has an active port.
    def available? = @available

    # What `clverbs rdma --json` prints after the host's name.
    def to_h = { available: available?, devices: @reports, problems: problems.map(&:to_h) }

    def inspect
      summary = available? ? "available: #{devices.map(&:name).join(", ")}" : "unavailable: #{problems.join(" ")}"
      "#<#{self.class} #{summary}>"
    end

    private

    def list
      Device.all.tap { |devices| @problems.concat(Diagnosis.unlisted(devices.map(&:name))) }
    rescue Error => e
      @problems << Diagnosis.failure(e)
      []
    end

    # The device's `to_h`, or as much of it as can be had without opening the device.
    def examine(device)
      active, inactive = device.ports.partition(&:active?)
      @problems.concat(inactive.map { |port| Diagnosis.inactive(port) })
      device.to_h.tap { @available ||= active.any? }
    rescue Error => e
      @problems << Diagnosis.failure(e, device.name)
      { name: device.name, guid: device.guid, ports: [] }
    end
  end
end
