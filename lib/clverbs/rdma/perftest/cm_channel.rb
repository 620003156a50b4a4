# frozen_string_literal: true

module RDMA
  module Perftest
    # The control connection over RDMA. The queue pairs under test are then connected through librdmacm too, each by a
    # further connection to the same port.
    class CmChannel < Channel
      # Nothing listens, or not yet.
      module Refusal
        def self.===(error) = error.is_a?(ConnectionError) && error.message.include?("rejected")
      end

      class << self
        def connect(host, settings)
          connection = insisting(Refusal, host, settings) do |deadline|
            RDMA.connect(host, settings.port, timeout: deadline.left, max_message: Channel::BACKLOG,
                                              source: settings.bind)
          end
          new(connection, settings, host:)
        end

        def accept(settings)
          listener = RDMA.listen(settings.bind || "0.0.0.0", settings.port, max_message: Channel::BACKLOG)
          settings.on_listen&.call(listener.port)
          channel = new(listener.accept(timeout: settings.accept_timeout), settings, listener:)
        ensure
          listener&.close unless channel
        end
      end

      def initialize(connection, settings, host: nil, listener: nil)
        super(connection.remote_address.inspect_sockaddr, settings.timeout)
        @connection = connection
        @settings = settings
        @host = host
        @listener = listener
        @ids = []
        @lengths = []
      end

      # The Port and the index of the GID that the address has chosen.
      def port = @connection.qp.port

      def gid_index
        path = @connection.qp.query[:ah_attr] unless port.device.iwarp?
        return port.default_gid.index unless path

        path[:sgid_index] if path[:is_global]
      end

      # Connects the queue pairs to the peer's, in their order.
      def join(qps, outs)
        path = { sl: @settings.sl, traffic_class: @settings.tclass }.reject { |_, value| value.zero? }
        qps.each do |qp|
          options = { depth: outs, timeout: @settings.qp_timeout, path: }
          @listener ? admit(qp, options) : dial(qp, options)
        end
        @listener&.close
      end

      def write(bytes)
        @connection.send(bytes, timeout: @timeout)
      rescue DisconnectedError => e
        raise PeerClosed.new(e.message, "See the peer's output.")
      end

      # Each part of the protocol is one message, so one of another length shows that the ends are out of step.
      def read(size, what)
        Deadline.new(@timeout).poll { |seconds| @lengths.any? || !fill(seconds) }
        length = @lengths.shift or fall_short(size, what)
        return @unread.slice!(0, size) if length == size

        raise Error.new("the peer at #{self} sent #{length} bytes instead of the #{size} of #{what}",
                        "Both ends must run the same test with the same options, in versions that are compatible.")
      end

      def dump_key(key) = Wire.dump_packed_key(key, key_size)
      def read_key = Wire.packed_key(read(key_size, "a key"))

      def close
        @ids.each(&:disconnect)
        [*@ids, @connection, *@listener].each(&:close)
      end

      private

      def key_size = Wire.packed_key_size(@peer_version)

      # perftest stops listening between its control connection and the others.
      def dial(qp, options)
        Channel.insisting(Refusal, @host, @settings) do |deadline|
          @ids << (id = CmId.open)
          id.resolve(CmId.address(@host, @settings.port), deadline, source: @settings.bind, tos: @settings.tos)
          Handshake.new(id, qp, **options).connect(deadline)
        rescue ConnectionError
          @ids.pop.close
          raise
        end
      end

      def admit(qp, options)
        deadline = Deadline.new(@timeout)
        request = @listener.__send__(:next_request, deadline)
        @ids << request.id
        Handshake.new(request.id, qp, **options).accept(request)
        request.id.expect(:established, deadline)
      end

      def receive(seconds)
        message = @connection.recv(timeout: seconds)
        raise Error, "the peer at #{self} sent an empty message, which perftest's protocol lacks" if message.empty?

        message.tap { @lengths << message.bytesize }
      rescue TimeoutError
        nil
      rescue DisconnectedError => e
        raise PeerClosed, e.message
      end
    end
    private_constant :CmChannel
  end
end
