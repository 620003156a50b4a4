# frozen_string_literal: true

require "socket"

module RDMA
  # librdmacm's end of a connection, or a listener.
  class CmId
    include Resource

    # In the order of `rdma_cm_event_type`.
    EVENTS = %i[
      addr_resolved addr_error route_resolved route_error connect_request connect_response connect_error unreachable
      rejected established disconnected device_removal multicast_join multicast_error addr_change timewait_exit
    ].freeze
    FAILURES = {
      addr_error: "no RDMA device reaches that address", route_error: "there is no route to it",
      unreachable: "it does not answer", rejected: "the peer refused, or nothing listens there"
    }.freeze
    HINT = "The host must be the address of an RDMA interface (`clverbs rdma` lists this node's), not localhost."

    # `inbound` and `outbound` count the reads and atomics that the peer is ready for. A request has a new `id`.
    Event = Struct.new(:type, :status, :inbound, :outbound, :private_data, :id)

    class << self
      # The bytes of a `sockaddr`.
      def address(host, port)
        Check.within(0..65_535, port, "a port")
        Addrinfo.getaddrinfo(host, port, nil, :STREAM).min_by { |found| found.ipv4? ? 0 : 1 }.to_sockaddr
      rescue SocketError => e
        raise ConnectionError, "cannot resolve #{host.inspect}: #{e.message}"
      end

      # Reports a failure of the library as a failure to do `what`.
      def explaining(what)
        yield
      rescue TimeoutError => e
        raise TimeoutError, "cannot #{what}: #{e.message}"
      rescue Error => e
        raise unless [Error, ConnectionError].include?(e.class)

        raise ConnectionError.new("cannot #{what}: #{e.message}", (HINT unless e.message.match?(/in use|refused/)))
      end
    end

    # Asks the peer for a connection. A refusal is an event, except on Soft-iWARP.
    def connect(qp_num, inbound, outbound, private_data)
      native_connect(qp_num, inbound, outbound, private_data)
    rescue Error => e
      raise unless e.message.include?("(os error #{Errno::ECONNREFUSED::Errno})")

      raise ConnectionError, "#{FAILURES[:rejected]} (rejected, ECONNREFUSED)"
    end

    # One stretch of a wait, which may give nil.
    def next_event(seconds)
      code, *rest = native_next_event(seconds)
      code && Event.new(EVENTS[code], *rest)
    end

    def expect(type, deadline)
      event = deadline.wait("the connection to be made", "Is the peer calling accept?") { |left| next_event(left) }
      return event if event.type == type

      raise ConnectionError, "#{FAILURES.fetch(event.type, "it broke off")} (#{event.type}, status #{event.status})"
    end

    # Finds the device and the route that reach the `address`, perhaps from a `source` host and for a type of service.
    def resolve(address, deadline, source: nil, tos: nil)
      milliseconds = (deadline.left.clamp(0.001, Handshake::SECONDS) * 1000).ceil
      resolve_address(address, source && CmId.address(source, 0), milliseconds)
      expect(:addr_resolved, deadline)
      set_tos(tos) if tos
      resolve_route(milliseconds)
      expect(:route_resolved, deadline)
    end

    # What `QueuePair#modify` needs to reach `state`.
    def attributes(state) = Attributes.decode(native_attributes(Attributes::STATES.index(state)))

    # The local and the remote Addrinfo. Either is nil while there is none.
    def addresses
      native_addresses.map do |bytes|
        length = { Socket::AF_INET => 16, Socket::AF_INET6 => 28 }[bytes.unpack1("S")]
        length && Addrinfo.new(bytes.byteslice(0, length))
      end
    end
  end
  private_constant :CmId
end
