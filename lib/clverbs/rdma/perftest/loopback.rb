# frozen_string_literal: true

module RDMA
  module Perftest
    # Both ends in this process. The server has a thread of its own, and the results are the client's.
    class Loopback
      def initialize(settings)
        @settings = settings
      end

      def run(&)
        (@settings.meets_by_rdma_cm? ? client_by_address : client_by_socket).run(&).tap { @server.join }
      rescue PeerClosed
        # The server's failure is then the cause.
        @server&.join(@settings.timeout)
        raise
      ensure
        stop_server
      end

      private

      def client_by_socket
        near, @far = SocketChannel.pair(@settings)
        serve(Session.new(with(on_connect: nil), nil, @far))
        Session.new(@settings, "localhost", near)
      end

      def client_by_address
        address = @settings.bind || own_address
        ports = Queue.new
        settings = with(bind: address, port: 0, accept_timeout: @settings.timeout, on_listen: ports.method(:push),
                        on_connect: nil)
        serve(Session.new(settings, nil)) { ports.close }
        Session.new(with(port: ports.pop || @server.join), address)
      end

      # On RoCE a GID is an IP address.
      def own_address
        endpoint = Endpoint.new(@settings)
        port = endpoint.port
        return port.gid(endpoint.gid_index).to_s.delete_prefix("::ffff:") if port.link_layer == :ethernet

        raise Error.new("loopback with rdma_cm needs the port's IP address", "Give it as bind.")
      rescue RDMA::Error => e
        raise Error, e.message
      end

      def with(**changes) = Settings.new(@settings.test, **@settings.to_h, **changes)

      def serve(session)
        @server = Thread.new do
          Thread.current.report_on_exception = false
          session.run
        ensure
          yield if block_given?
        end
      end

      def stop_server
        @server&.kill&.join
      rescue RDMA::Error
        nil
      ensure
        @far&.close
      end
    end
    private_constant :Loopback
  end
end
