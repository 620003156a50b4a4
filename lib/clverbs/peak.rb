# frozen_string_literal: true

require_relative "peak/bench"
require_relative "peak/bandwidth"
require_relative "peak/flops"
require_relative "peak/transfers"
require_relative "peak/latency"

module Clverbs
  # What a device can do at best. Each figure is measured when it is first asked for, and its result is checked.
  class Peak
    # A device gave a wrong result.
    class WrongResult < OpenCL::Error; end

    # What a figure is called and measured in.
    Figure = Struct.new(:label, :unit)
    private_constant :Figure

    # The `label` and `unit` of each figure, by the name of its method.
    FIGURES = {
      memory_bandwidth: Figure.new("Memory bandwidth", "GB/s"), single_flops: Figure.new("Single precision", "GFLOP/s"),
      double_flops: Figure.new("Double precision", "GFLOP/s"), upload: Figure.new("Host to device", "GB/s"),
      download: Figure.new("Device to host", "GB/s"), launch_latency: Figure.new("Launch latency", "µs")
    }.freeze

    # The device that is measured.
    attr_reader :device

    # Each figure is timed for about so many `seconds`.
    def initialize(device = OpenCL.device, seconds: 0.5)
      raise TypeError, "expected an OpenCL::Device, not #{device.class}" unless device.is_a?(OpenCL::Device)
      unless seconds.is_a?(Numeric) && seconds.positive? && seconds.finite?
        raise ArgumentError, "seconds must be a positive number, not #{seconds.inspect}"
      end

      @device = device
      @seconds = seconds
      @figures = {}
    end

    # What kernels read from and write to global memory, in GB/s.
    def memory_bandwidth = measure(:memory_bandwidth) { Bandwidth.new(bench).rate }

    # Single-precision arithmetic in GFLOP/s, with a multiply-add counted as two.
    def single_flops = measure(:single_flops) { Flops.new(bench, :float).rate }

    # The same as #single_flops in double precision, or nil if the device has none.
    def double_flops = measure(:double_flops) { Flops.new(bench, :double).rate if device.extension?("cl_khr_fp64") }

    # From pinned host memory to the device, in GB/s.
    def upload = measure(:upload) { Transfers.new(bench).upload }

    # From the device to pinned host memory, in GB/s.
    def download = measure(:download) { Transfers.new(bench).download }

    # From a kernel's enqueue to its start on an idle device, in µs.
    def launch_latency = measure(:launch_latency) { Latency.new(bench).microseconds }

    # All the figures.
    def to_h = FIGURES.keys.to_h { |name| [name, public_send(name)] }

    def inspect
      known = @figures.compact.map { |name, value| " #{name}=#{value.round(1)}" }
      "#<#{self.class} #{device.name}#{known.join}>"
    end

    private

    def bench = @bench ||= Bench.new(device, @seconds)

    def measure(name)
      @figures.fetch(name) { @figures[name] = yield }
    ensure
      @bench&.release
    end
  end
end
