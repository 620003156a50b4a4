# frozen_string_literal: true

# The short forms, which work on a default device.
module OpenCL
  @defaults = {}
  @defaults_lock = Mutex.new

  class << self
    # Every platform's devices; [] if there are none.
    def devices = platforms.flat_map { |platform| DeviceChoice.devices_of(platform) }

    # The devices that `selector` names as CLVERBS_DEVICE would, by their "PLATFORM:DEVICE". It raises if none does.
    def find_devices(selector = "") = DeviceChoice.matching(selector)

    # The device that CLVERBS_DEVICE names, else the best GPU, else a CPU.
    def device = default(:device) { DeviceChoice.choose(Clverbs::Environment.text("CLVERBS_DEVICE").to_s) }

    # A context of `OpenCL.device`.
    def context = default(:context) { create_context(device).tap(&:queue) }

    # An in-order queue in `OpenCL.context`.
    def queue = context.queue

    # See `Context#build`.
    def build(source, options = nil, &) = context.build(source, options, &)

    # See `Context#buffer`.
    def buffer(data = nil, options = nil) = context.buffer(data, options)

    # See `Context#image`.
    def image(data = nil, options = nil) = context.image(data, options)

    # See `Context#pinned_memory`.
    def pinned_memory(bytes) = context.pinned_memory(bytes)

    # Runs the block to warm up, then `repeat` times, or for 0.2 s. Gives a Measurement of the commands that it
    # enqueues, on any queue. Arrays that it returns are evaluated.
    def measure(warm_up: 3, repeat: nil, &block)
      block or raise ArgumentError, "measure needs a block"
      Measurement.new(warm_up, repeat, &block)
    end

    private

    # Made once, whichever threads ask, and again after a release.
    def default(name)
      known = @defaults[name]
      return known if known && !known.released?
      return @defaults[name] = yield if @defaults_lock.owned?

      @defaults_lock.synchronize { @defaults[name].equal?(known) ? @defaults[name] = yield : @defaults[name] }
    end
  end
end
