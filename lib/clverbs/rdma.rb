# frozen_string_literal: true

# RDMA verbs for Ruby. Names follow the verbs manual pages.
module RDMA
  Check = Clverbs::Check
  private_constant :Check

  # The bytes of header that come before a datagram's message.
  GRH_SIZE = 40

  files = {
    device: %i[Device], port: %i[Port], gid: %i[Gid], probe: %i[Probe], problem: %i[Problem],
    errors: %i[Error UnavailableError PermissionError ClosedError ForkError TimeoutError QueueFullError
               UnsupportedError RegistrationError CompletionError ConnectionError DisconnectedError]
  }
  # The extension defines it only when built with RDMA.
  if const_defined?(:Native, false)
    private_constant :Native
    files[:perftest] = %i[Perftest]
    files[:verbs] = %i[Context ProtectionDomain Slice MemoryRegion Remote CompletionChannel CompletionQueue Completion
                       AsyncEvent QueuePair SharedReceiveQueue AddressHandle WorkRequest Batch Connection Listener]
  end
  files.each do |file, names|
    path = "#{__dir__}/rdma/#{file}.rb"
    names.each { |name| autoload name, path }
  end

  class << self
    # Whether RDMA can be used here and, if not, what to do about it. Never raises.
    def probe = Probe.run

    # The machine's devices. Empty if there are none, and RDMA.probe then says why.
    def devices
      Device.all
    rescue UnavailableError
      []
    end

    # Opens a Device, the device of that name, or the first active one. A block is given the Context, which is closed
    # afterwards with all that was made from it.
    def open(device = nil, &)
      device = choose(device)
      closing(Context.__send__(:new, device), &)
    end

    # A Listener on `port`, at the address `host` or at all IPv4 addresses. Port 0 takes a free one. A block is given
    # the Listener, which is closed afterwards. Its connections take `pd:` and `max_message:` as in RDMA.connect.
    def listen(host = "0.0.0.0", port, **options, &) # rubocop:disable Style/OptionalArguments
      present_devices
      closing(Listener.__send__(:new, host, port, **options), &)
    end

    # A Connection to the listener at an RDMA interface's address, once that has accepted it. A block is given the
    # Connection, which is closed afterwards. `timeout:` is 10 s, a message over `max_message:` (64 MiB) is refused, and
    # `pd:` is a ProtectionDomain whose regions the connection is to share. `source:` is the local address to use.
    def connect(host, port, **options, &)
      present_devices
      closing(Connection.__send__(:connect, host, port, **options), &)
    end

    private

    def choose(wanted)
      case wanted
      when Device then wanted
      when nil then present_devices.find(&:active?) || unavailable
      else named(wanted)
      end
    end

    def named(name)
      all = present_devices.to_h { |device| [device.name.to_sym, device] }
      all.fetch(name.to_s.to_sym) { raise UnavailableError, Clverbs::Spelling.unknown("RDMA device", name, all.keys) }
    end

    def present_devices = Device.all.tap { |all| unavailable if all.empty? }
    def unavailable = raise(UnavailableError, "no RDMA device is active: #{probe.problems.join(" ")}")

    def closing(resource)
      return resource unless block_given?

      begin
        yield resource
      ensure
        resource.close
      end
    end
  end
end
