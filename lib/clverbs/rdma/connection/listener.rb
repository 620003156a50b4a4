# frozen_string_literal: true

module RDMA
  # Waits for connections at an address.
  class Listener
    include Resource

    # An Addrinfo.
    attr_reader :local_address

    def initialize(host, port, **options)
      @options = Options.fill(options, **Connection::OPTIONS, backlog: 16)
      backlog = Options.within(1..65_535, @options[:backlog], :backlog)
      address = CmId.address(host, port)
      @id = CmId.open
      CmId.explaining("listen on #{host} port #{port}") { @id.listen(address, backlog) }
      @local_address = @id.addresses.first
    ensure
      @id&.close unless @local_address
    end

    def port = local_address.ip_port

    # Waits for the next Connection. A client that gives up during the handshake is passed over.
    def accept(**options)
      Deadline.of(options).wait("a client") do |seconds|
        event = @id.next_event(seconds)
        admit(event) if event&.type == :connect_request
      end
    end

    def closed? = @id.closed?
    def close = @id.close

    private

    def admit(request)
      Connection.__send__(:accept, request, @options)
    rescue ConnectionError, TimeoutError
      nil
    end

    def summary = "on #{local_address.inspect_sockaddr}"
  end
end
