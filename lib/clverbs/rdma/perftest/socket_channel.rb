# frozen_string_literal: true

require "io/wait"
require "socket"

module RDMA
  module Perftest
    # The control connection over TCP.
    class SocketChannel < Channel
      class << self
        def connect(host, settings)
          socket = insisting(Errno::ECONNREFUSED, host, settings) do |deadline|
            Socket.tcp(host, settings.port, settings.bind, connect_timeout: deadline.left,
                                                           resolv_timeout: deadline.left)
          end
          over_tcp(socket, settings)
        rescue SystemCallError, SocketError, IOError => e
          raise Error, "cannot connect to #{host} port #{settings.port}: #{e.message}"
        end

        # Like perftest, it takes one client.
        def accept(settings)
          server = listen(settings.bind || "0.0.0.0", settings.port)
          settings.on_listen&.call(server.local_address.ip_port)
          socket = Deadline.new(settings.accept_timeout).wait("a client") do |seconds|
            server.wait_readable([seconds, 60].min)
            server.accept_nonblock(exception: false).then { |client| client unless client == :wait_readable }
          end
          over_tcp(socket, settings)
        ensure
          server&.close
        end

        # Two ends in this process, which nobody else can reach.
        def pair(settings) = UNIXSocket.pair.map { |socket| new(socket, "this process", settings.timeout) }

        private

        def listen(address, port)
          TCPServer.new(address, port)
        rescue SystemCallError, SocketError => e
          raise Error, "cannot listen on #{address} port #{port}: #{e.message}"
        end

        # Keepalive notices a node that has vanished while nothing is due from it.
        def over_tcp(socket, settings)
          socket.setsockopt(:SOCKET, :KEEPALIVE, true)
          pause = (settings.timeout / 4.0).ceil.clamp(1, 3600)
          { NODELAY: 1, KEEPIDLE: pause, KEEPINTVL: pause, KEEPCNT: 3 }.each { |set| socket.setsockopt(:TCP, *set) }
          new(socket, socket.remote_address.inspect_sockaddr, settings.timeout)
        rescue SystemCallError => e
          socket.close
          raise PeerClosed, "the peer left as soon as it had connected (#{e.message})"
        end
      end

      def initialize(socket, name, timeout)
        super(name, timeout)
        @socket = socket
      end

      # perftest reads a message with one call, so it is written with one.
      def write(bytes)
        @socket.wait_writable(@timeout) or raise Error, "the peer at #{self} has read nothing for #{@timeout} s"
        @socket.write(bytes)
      rescue SystemCallError => e
        raise PeerClosed.new("the peer at #{self} has left (#{e.message})", "See the peer's output.")
      end

      def dump_key(key) = Wire.dump_key(key)

      def read_key
        bytes = read(Wire::SHORT_KEY, "a key")
        has_gid = bytes.end_with?(":")
        Wire.key(has_gid ? bytes + read(Wire::LONG_KEY - Wire::SHORT_KEY, "the rest of a key") : bytes)
      end

      def close = @socket.close

      private

      def receive(seconds)
        return unless @socket.wait_readable(seconds)

        bytes = @socket.read_nonblock(BACKLOG, exception: false) or raise PeerClosed, "it closed the connection"
        bytes unless bytes == :wait_readable
      rescue SystemCallError => e
        raise PeerClosed, e.message
      end
    end
    private_constant :SocketChannel
  end
end
