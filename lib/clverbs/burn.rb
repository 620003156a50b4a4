# frozen_string_literal: true

require_relative "burn/host_memory"
require_relative "burn/report"
require_relative "burn/worker"

module Clverbs
  # A burn-in: loads devices all at once with arithmetic and memory patterns, and checks every result.
  class Burn
    # The default length in seconds.
    SECONDS = 60
    # The default fraction of each device's memory.
    MEMORY = 0.9

    # Seconds between two looks at the devices.
    TICK = 0.1
    # A device that completes nothing for so long has hung.
    HANG_SECONDS = 60
    # How long the work in flight may take to end when a burn is cut short.
    STOP_SECONDS = 2
    # Devices that work in the host's memory get this much of what is available, between them.
    HOST_SHARE = 0.5
    private_constant :TICK, :HANG_SECONDS, :STOP_SECONDS, :HOST_SHARE

    # Makes a burn and runs it. Returns its Report.
    def self.run(devices = OpenCL.devices, **options, &) = new(devices, **options).run(&)

    # Loads the `devices` for so many `seconds`, and tests that fraction of each one's `memory`.
    def initialize(devices = OpenCL.devices, seconds: SECONDS, memory: MEMORY)
      devices = distinct(Array(devices).each { |device| Check.typed(device, OpenCL::Device) }.uniq)
      check_amounts(seconds, memory)
      @start = Thread::Queue.new
      host_bytes = host_allowance(devices)
      @workers = devices.map do |device|
        Worker.new(device, seconds:, memory:, host_bytes: (host_bytes if HostMemory.used_by?(device)))
      end
    end

    # Returns the Report. Ten times a second, a block is given the report so far. An interrupt stops the devices and
    # is raised again, after which #report has what was found until then.
    def run
      raise ArgumentError, "a burn runs only once" if @start.closed?

      @workers.each { |worker| worker.start(@start) }
      while (busy = @workers.find(&:running?))
        busy.join(TICK)
        supervise
        yield report if block_given?
      end
      @is_complete = true
      report
    ensure
      stop
    end

    # The Report so far.
    def report
      seconds = @started_at ? (@stopped_at || Clock.now) - @started_at : 0.0
      Report.new(@workers.map(&:result), seconds:, complete: @is_complete == true)
    end

    def inspect = "#<#{self.class} #{@workers.map { _1.result.label }.join(", ")}>"

    private

    def check_amounts(seconds, memory)
      unless seconds.is_a?(Numeric) && seconds.positive? && seconds.finite?
        raise ArgumentError, "seconds must be a positive number, not #{seconds.inspect}"
      end
      return if memory.is_a?(Numeric) && memory.positive? && memory <= 1

      raise ArgumentError, "memory must be a fraction above 0 and at most 1, not #{memory.inspect}"
    end

    # A GPU that two drivers list cannot give its memory to both. One driver may list several at one address.
    def distinct(devices)
      twins = devices.select(&:pci_address).group_by { |device| [device.vendor_id, device.pci_address] }.values
      devices - twins.flat_map { |alike| alike - alike.group_by(&:platform).values.max_by(&:size) }
    end

    def host_allowance(devices)
      sharers = devices.select { |device| HostMemory.used_by?(device) }
      return if sharers.empty?

      ((HostMemory.new.available || sharers.map(&:global_mem_size).min) * HOST_SHARE / sharers.size).floor
    end

    # Silence is counted in ticks, not read from the clock, so that a suspended job does not take its devices for hung.
    def supervise
      running = @workers.select(&:running?)
      running.each { |worker| worker.abandon(HANG_SECONDS) if worker.count_silence(TICK) > HANG_SECONDS }
      return if @start.closed? || !running.all?(&:ready?)

      @started_at = Clock.now
      @start.close
    end

    def stop
      @workers.each(&:stop)
      @start.close
      deadline = Clock.now + STOP_SECONDS
      @workers.each { |worker| worker.join([deadline - Clock.now, 0].max) }
    ensure
      @workers.each(&:kill)
      @stopped_at ||= Clock.now
    end
  end
end
