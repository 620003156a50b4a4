# frozen_string_literal: true

module RDMA
  # Waits for connections at an address.
  class Listener
    include Resource

    # The Addrinfo that it listens at.
    attr_reader :local_address

    private_class_method :new

    def initialize(host, port, **options)
      @options = Transport.options(options, backlog: 16)
      backlog = Check.within(1..65_535, @options[:backlog], :backlog)
      @handshakes = []
      address = CmId.address(host, port)
      @id = CmId.open
      CmId.explaining("listen on #{host} port #{port}") { @id.listen(address, backlog) }
      @local_address = @id.addresses.first
    ensure
      @id&.close unless @local_address
    end

    # The port that it listens on, which is a free one if 0 was asked for.
    def port = local_address.ip_port

    # Waits for the next Connection. A client that gives up during the handshake is passed over.
    def accept(**options)
      Deadline.of(options).wait("a client") do |seconds|
        event = @id.next_event(@handshakes.empty? ? seconds : 0)
        admit(event) if event&.type == :connect_request
        @handshakes.shift&.then { |connection, deadline| conclude(connection, deadline, seconds) }
      end
    end

    # Whether it has been closed.
    def closed? = @id.closed?

    # Stops listening. The connections that it has accepted stay open.
    def close
      @id.close
      @handshakes.shift.first.close until @handshakes.empty?
    end

    private

    # For a caller that brings its own queue pair.
    def next_request(deadline) = @id.expect(:connect_request, deadline)

    def admit(request)
      @handshakes.unshift([Connection.__send__(:accept, request, @options), Deadline.new(Handshake::SECONDS)])
    rescue ConnectionError
      nil
    end

    # Handshakes take turns, so that a client that has gone without a word holds up no other.
    def conclude(connection, deadline, seconds)
      established = (connection if connection.__send__(:await_confirmation, seconds))
    ensure
      unless established || connection.closed?
        closed? || deadline.left.zero? ? connection.close : @handshakes.push([connection, deadline])
      end
    end

    def summary = "on #{local_address.inspect_sockaddr}"
  end
end
