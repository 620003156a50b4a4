# frozen_string_literal: true

require "socket"
require_relative "../text"

module Clverbs
  module Fabric
    # Measures one direction of one link, as one end of an RDMA::Perftest.
    class Gauge
      # The tests that it can run.
      TESTS = %i[write_bw read_bw send_bw].freeze

      # The bytes of a message, by default.
      SIZE = 65_536

      # The seconds of traffic for each link, unless `iters:` is given.
      DURATION = 1

      # The ranks make contact over TCP: on the `interface`, or else by host name. Other settings are Perftest's.
      def initialize(test: :write_bw, interface: nil, size: SIZE, **settings)
        Check.known("test", test, TESTS)

        @test = test
        @has_device = RDMA.devices.any?
        @address = interface && address_of(interface)
        @settings = { size:, duration: (DURATION unless settings[:iters]), **settings.compact }.compact
        # Besides checking the settings, this loads Perftest, which a measurement's thread could be killed while doing.
        RDMA::Perftest::Settings.new(test, **@settings) if RDMA.const_defined?(:Perftest, false)
      end

      # How other ranks reach this one.
      def contact = { host:, address: @address } # :nodoc:

      # Seconds of traffic, if that is known.
      def duration = @settings.fetch(:duration, 0) # :nodoc:

      # The client posts the requests, and a read brings the data to it.
      def client?(sending:) = sending != (@test == :read_bw) # :nodoc:

      # Yields the port that it listens on.
      def serve(timeout:, &on_listen) # :nodoc:
        perftest(nil, port: 0, timeout:, accept_timeout: timeout, on_listen:, **{ bind: @address }.compact)
        nil
      end

      # Gb/s, with the server that has this contact.
      def measure(contact, port, timeout:) # :nodoc:
        server = contact[:address] || (contact[:host] == host ? "127.0.0.1" : contact[:host])
        perftest(server, port:, timeout:).result.gbit_per_second
      end

      # The test and its settings, as the report records them.
      def to_h = { test: @test, **@settings }

      private

      def host = Text.utf8(Socket.gethostname)

      def perftest(server, **settings)
        raise RDMA::UnavailableError, RDMA.probe.problems.join(" ") unless @has_device

        RDMA::Perftest.run(@test, server, **@settings, **settings)
      end

      def address_of(interface)
        addresses = Socket.getifaddrs.select { _1.addr&.ipv4? }.reverse.to_h { [_1.name, _1.addr.ip_address] }
        addresses.fetch(interface) do
          raise Error, "#{host} has no IPv4 interface #{interface.inspect}; it has: #{addresses.keys.sort.join(", ")}"
        end
      end
    end
  end
end
