# frozen_string_literal: true

require_relative "../text"
require_relative "local_ports"
require_relative "metric"

module Clverbs
  module Fabric
    # Measures one direction of one link, as one end of an RDMA::Perftest.
    class Gauge
      # The tests that it can run.
      TESTS = %i[write_bw read_bw send_bw write_lat read_lat send_lat].freeze

      # The bytes of a message in a bandwidth test, by default.
      SIZE = 65_536

      # The seconds of traffic for each link in a bandwidth test, unless `iters:` is given.
      DURATION = 1

      # The bytes of a message in a latency test, by default.
      LATENCY_SIZE = 2

      # The messages for each link in a latency test, unless `duration:` is given.
      LATENCY_ITERS = 1000

      # The ranks make contact over TCP: on the `interface`, or else by host name. Other settings are Perftest's, but
      # `device:` and `cuda:` may be Arrays, in the order of the rails. Without a device, all active ports are measured.
      def initialize(test: :write_bw, interface: nil, **settings)
        Check.known("test", test, TESTS)

        @test = test
        @has_device = RDMA.devices.any?
        @address = interface && address_of(interface)
        @settings = { **defaults(settings), **settings.compact }.compact
        check_settings
        @ports = LocalPorts.new(device_names, @settings[:ib_port]).to_a
        @ports = ports_of(interface) if interface && @settings[:rdma_cm]
      end

      # How other ranks reach this one, and the ports that it measures.
      def contact = { host:, address: @address, ports: @ports } # :nodoc:

      # Seconds of traffic, if that is known.
      def duration = @settings.fetch(:duration, 0) # :nodoc:

      def metric = Metric.of(@test) # :nodoc:

      # The client posts the requests, and a read brings the data to it.
      def client?(sending:) = sending != %i[read_bw read_lat].include?(@test) # :nodoc:

      # Yields the port that it listens on.
      def serve(route:, timeout:, &on_listen) # :nodoc:
        settings = settings_on(route)
        bind = @settings[:rdma_cm] ? cm_address(route.local) : @address
        RDMA::Perftest.run(@test, **settings, port: 0, timeout:, accept_timeout: timeout, on_listen:,
                                              **{ bind: }.compact)
        nil
      end

      # The link's figure, with the server that has this contact.
      def measure(contact, port, route:, timeout:) # :nodoc:
        settings = settings_on(route)
        server = @settings[:rdma_cm] ? cm_address(route.remote) : tcp_address(contact)
        result = RDMA::Perftest.run(@test, server, **settings, port:, timeout:).result
        metric.latency? ? result.typical : result.gbit_per_second
      end

      # The test and its settings, as the report records them.
      def to_h = { test: @test, **@settings }

      private

      def host = Identity.host
      def device_names = Array(@settings[:device]).map { _1.is_a?(RDMA::Device) ? _1.name : _1.to_s }.uniq
      def tcp_address(contact) = contact[:address] || (contact[:host] == host ? "127.0.0.1" : contact[:host])

      def defaults(settings)
        return { size: LATENCY_SIZE, iters: (LATENCY_ITERS unless settings[:duration]) } if metric.latency?

        { size: SIZE, duration: (DURATION unless settings[:iters]) }
      end

      # This also loads Perftest, which a measurement's thread could be killed while doing.
      def check_settings
        return unless RDMA.const_defined?(:Perftest, false)

        lists = @settings.slice(:device, :cuda).select { |_, value| value.is_a?(Array) }
        firsts = @settings.merge(lists.transform_values(&:first))
        RDMA::Perftest::Settings.new(@test, **firsts)
        lists.each { |name, values| values.each { RDMA::Perftest::Settings.new(@test, **firsts, name => _1) } }
      end

      # With no port at all, Perftest's own error says why.
      def settings_on(route)
        raise RDMA::UnavailableError, RDMA.probe.problems.join(" ") unless @has_device
        raise RDMA::Error, "#{host} has no active port for the rail of #{route.name}" if @ports.any? && !route.local

        port = route.local ? { device: route.local[:device], ib_port: route.local[:port] } : {}
        @settings.merge(port, { cuda: gpu_on(route.rail) }).compact
      end

      def gpu_on(rail)
        gpus = @settings[:cuda]
        return gpus unless gpus.is_a?(Array)

        gpus.fetch(rail) { raise RDMA::Error, "rail #{rail} has no GPU: give one for all rails, or one for each" }
      end

      def cm_address(port)
        raise RDMA::Error, "no RDMA port is active: #{RDMA.probe.problems.join(" ")}" unless port

        port[:address] or
          raise RDMA::Error, "rdma_cm needs an active port with an IPv4 address, which #{port[:device]} does not have"
      end

      # With rdma_cm the address chooses the port.
      def ports_of(interface)
        ports = @ports.select { _1[:address] == @address }
        return ports if ports.any?

        raise Error, "rdma_cm needs the interface of an active RDMA port, and #{interface.inspect} of #{host} is none"
      end

      def address_of(interface)
        addresses = LocalPorts.addresses
        addresses.fetch(interface) do
          raise Error, "#{host} has no IPv4 interface #{interface.inspect}; it has: #{addresses.keys.sort.join(", ")}"
        end
      end
    end
  end
end
