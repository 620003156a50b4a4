# frozen_string_literal: true

module RDMA
  # What RDMA.probe found: the devices, or the problems that explain why there are none.
  class Probe
    NO_DEVICE = Problem.new(
      "libibverbs finds no RDMA device",
      "If /sys/class/infiniband lists one, install its provider (`apt install ibverbs-providers`) and, " \
      "in a container, pass /dev/infiniband in. If not, load the adapter's driver, or make a software " \
      "device with `rdma link add rxe0 type rxe netdev INTERFACE`."
    )
    private_constant :NO_DEVICE

    attr_reader :devices, :problems

    def self.run
      devices = Device.all
      new(devices, devices.empty? ? [NO_DEVICE] : [])
    rescue Error => e
      new([], [e.problem])
    end

    private_class_method :new

    def initialize(devices, problems)
      @devices = devices.freeze
      @problems = problems.freeze
    end

    def available? = devices.any?
    def to_h = { available: available?, devices: devices.map(&:to_h), problems: problems.map(&:to_h) }

    def inspect
      summary = available? ? "available: #{devices.map(&:name).join(", ")}" : "unavailable: #{problems.join(" ")}"
      "#<#{self.class} #{summary}>"
    end
  end
end
