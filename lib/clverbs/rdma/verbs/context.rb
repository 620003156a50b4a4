# frozen_string_literal: true

module RDMA
  # An open device.
  class Context
    include Resource

    # Asking the device is slow, so queue pairs that are made together share an answer this many seconds old.
    PORT_AGE = 1
    private_constant :PORT_AGE

    # The Device that is open.
    attr_reader :device

    def self.new(device)
      # This tells a lack of permission from a missing device file, which libibverbs does not.
      device.ports
      native_open(device.name).tap { |context| context.__send__(:initialize, device) }
    end
    private_class_method :new

    def initialize(device)
      @device = device
      @ports = {}
    end

    # The Port of that number, or else the first active one, or else the first.
    def port(number = nil)
      port, deadline = @ports[number]
      return port if port && deadline.left.positive?

      port = number ? device.port(number) : device.ports.then { |all| all.find(&:active?) || all.first }
      @ports[number] = [port, Deadline.new(PORT_AGE)]
      port
    end

    # A new ProtectionDomain.
    def alloc_pd = adopt(native_alloc_pd, self)

    # A new CompletionChannel, for several completion queues to share.
    def create_comp_channel = adopt(native_create_channel, self)

    # A queue for at least `size` completions. Without a `channel:`, it has one of its own.
    def create_cq(size, **options)
      shared = Check.fill(options, channel: nil)[:channel]
      if shared && !Check.typed(shared, CompletionChannel).context.equal?(self)
        raise ArgumentError, "the completion channel belongs to another context"
      end

      Check.within(1..device.max_cqe, size, "a completion queue's size")
      (shared || create_comp_channel).__send__(:create_cq, size, !shared)
    end

    # Waits for the next AsyncEvent.
    def async_event(**options)
      Deadline.of(options).wait("an asynchronous event") { |seconds| next_event(seconds) || next_event(0) }
    end

    # Takes the AsyncEvents that are pending.
    def async_events = Enumerator.produce { next_event(0) }.take_while(&:itself)

    # Closes the device, with all that was made from it.
    def close
      native_close_children
      super
    end

    private

    def next_event(seconds) = native_next_event(seconds)&.then { |fields| AsyncEvent.new(*fields) }
    def summary = device.name
  end
end
