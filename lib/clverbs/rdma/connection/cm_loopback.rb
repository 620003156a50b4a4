# frozen_string_literal: true

module RDMA
  # Connects two queue pairs of one port through librdmacm, which is the only way on iWARP.
  class CmLoopback # :nodoc:
    # They are connected while the block runs.
    def self.connect(client, server)
      loopback = new(client, server)
      loopback.connect
      yield
    ensure
      loopback&.close
    end

    def initialize(client, server)
      @client = client
      @server = server
      @ids = []
    end

    def connect
      host = @server.port.ip_address
      deadline = Deadline.new(Handshake::SECONDS)
      CmId.explaining("connect to #{host}") do
        (listener = open_id).listen(CmId.address(host, 0), 1)
        (id = open_id).resolve(listener.addresses.first.to_sockaddr, deadline)
        check_route(host, id)
        Handshake.new(id, @client).connect(deadline) { admit(listener.expect(:connect_request, deadline)) }
      end
    end

    def close = @ids.each(&:disconnect).each(&:close)

    private

    def open_id = CmId.open.tap { |id| @ids << id }

    # The queue pairs' numbers would mean others on another device.
    def check_route(host, id)
      port = @client.port
      name, number = id.port
      return if [name, number] == [port.device.name, port.number]

      raise ConnectionError, "#{host} leads to #{name} port #{number}, not to #{port}"
    end

    def admit(request)
      @ids << request.id
      Handshake.new(request.id, @server).accept(request)
    end
  end
end
