# frozen_string_literal: true

module RDMA
  # A reliable connection that was made by address. Each operation takes `timeout:`.
  class Connection
    include Resource

    class << self
      private :new

      private

      # What RDMA.connect gives.
      def connect(host, port, **options)
        options = Transport.options(options, timeout: Handshake::SECONDS, source: nil)
        deadline = Deadline.new(options[:timeout])
        address = CmId.address(host, port)
        id = CmId.open
        CmId.explaining("connect to #{host} port #{port}") do
          resolution = -> { id.resolve(address, deadline, source: options[:source]) }
          establish(id, options, resolution) { |transport| transport.connect(deadline) }
        end
      end

      # What a Listener makes of a request.
      def accept(request, options)
        establish(request.id, options) { |transport| CmId.explaining("accept") { transport.accept(request) } }
      end

      # Receives are posted before the block's handshake lets the peer send. Whatever ends it early leaves nothing open.
      def establish(id, options, preparation = nil)
        preparation&.call
        transport = Transport.new(id, options[:pd])
        established = new(transport, options[:max_message]).tap { yield transport }
      ensure
        (transport || id).close unless established
      end
    end

    def initialize(transport, max_message)
      @transport = transport
      @receiver = Receiver.new(transport, max_message)
      @sender = Sender.new(transport)
    end

    # The ProtectionDomain whose regions the peer can reach.
    def pd = @transport.pd

    # The queue pair beneath, to query. The connection owns its requests and completions.
    def qp = @transport.qp

    # This end's Addrinfo.
    def local_address = @transport.addresses.first

    # The peer's Addrinfo.
    def remote_address = @transport.addresses.last

    # Memory for one-sided operations, as from ProtectionDomain#reg_mr.
    def reg_mr(memory, **options) = pd.reg_mr(memory, **options)

    # Sends a String as one message, and gives its size.
    def send(message, **options)
      raise TypeError, "a message is a String, not #{message.class}" unless message.is_a?(String)

      message.b.tap { |bytes| operate(options) { |deadline| @sender.deliver(bytes, deadline) } }.bytesize
    end

    # Waits for the next message, a binary String. Raises DisconnectedError once the peer is gone and all is read.
    def recv(**options) = operate(options) { |deadline| @receiver.receive(deadline) { @sender.probe } }

    # Copies local memory to the peer's, and gives the number of bytes.
    def write(local, remote, **options)
      WorkRequest.write(local, remote).tap { |request| operate(options) { @sender.write(request, _1) } }.size
    end

    # Copies the peer's memory to `local`, and gives the number of bytes.
    def read(local, remote, **options)
      WorkRequest.read(local, remote).tap { |request| operate(options) { @sender.perform(request, _1) } }.size
    end

    # Adds `n` to the peer's 64-bit number atomically, and gives what it was before.
    def fetch_add(remote, n, **options) = exchange(options, ->(local) { WorkRequest.fetch_add(local, remote, n) })

    # Sets the peer's 64-bit number to `value` if it is `expected`, atomically, and gives what it was before.
    def compare_swap(remote, expected, value, **options)
      exchange(options, ->(local) { WorkRequest.compare_swap(local, remote, expected, value) })
    end

    # Whether this end has been closed. That the peer has is told by a DisconnectedError.
    def closed? = @transport.closed?

    # Tells the peer, and closes the connection's regions unless they are of a `pd:` of the script's.
    def close
      @transport.close
      nil
    end

    private

    def exchange(options, request) = operate(options) { |deadline| @sender.exchange(deadline, &request) }
    def await_confirmation(seconds) = @transport.await_confirmation(seconds)

    # Yields the deadline. Whichever part is found closed, it is the connection that the script knows of.
    def operate(options)
      yield Deadline.of(options)
    rescue ClosedError
      raise unless closed?

      raise ClosedError, "this connection has been closed", cause: nil
    end

    def summary = "to #{@transport.peer}"
  end
end
