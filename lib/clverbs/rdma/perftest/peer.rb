# frozen_string_literal: true

require "etc"

module RDMA
  module Perftest
    # The other end, as the exchanges of the protocol show it. In each, the client writes first.
    class Peer
      CACHE_LINE = 64
      # Seconds to wait for a peer that ends without a word.
      LINGER = 2

      attr_reader :channel, :version, :mtu, :keys

      # The larger of the two ends' values.
      attr_reader :cycle_buffer, :cache_line

      def initialize(channel, settings, client:)
        @channel = channel
        @settings = settings
        @is_client = client
        @own_key = Key.new(**Key.members.to_h { |name| [name, 0] }, gid: nil)
      end

      def client? = @is_client
      def clverbs? = @is_clverbs

      def greet(own_mtu)
        greeting = exchange(Wire::GREETING, "its version")
        channel.peer_version = @version = Wire.version(greeting)
        @is_clverbs = greeting == Wire::GREETING
        agree_on_terms
        @cycle_buffer = larger(Etc.sysconf(Etc::SC_PAGESIZE), "its page size", Wire::LARGEST_CYCLE)
        @cache_line = larger(CACHE_LINE, "its cache line size", Wire::LARGEST_CACHE_LINE)
        @mtu = Wire.mtu(exchange(Wire.dump_mtu(own_mtu), "its MTU"))
      end

      def exchange_keys(own)
        @own_key = own.first
        @keys = own.map { |key| exchange_key(key) }
      end

      # Returns once the peer has come as far. The block is called at the last moment that the peer is sure to wait.
      def barrier(&) = exchange_key(@own_key, &)

      # Gives the peer's Bandwidth for ours.
      def exchange_reports(own)
        unit = @settings.report_gbits ? Bandwidth::GBIT : Bandwidth::MIB
        Wire.bandwidth(Wire.dump_bandwidth(own, unit).map { |field| exchange(field, "its report") }.join, unit)
      end

      # Gives as many of the peer's bytes.
      def exchange(bytes, what) = take_turns(bytes) { channel.read(bytes.bytesize, what) }

      # The peer's next message is due only once its traffic has ended, which the Watchdog is to wait for.
      def await_with(watchdog) = @watchdog = watchdog

      # Keeps our queue pair there for the last write of a peer that does not say when it is done.
      def linger = clverbs? ? barrier : channel.wait_readable(LINGER)

      def to_s
        key = keys&.first
        address = key ? "LID #{key.lid}, GID #{key.gid || "none"}, queue pair #{key.qpn}" : "GID unknown"
        "#{channel}, #{address}, MTU #{mtu || "unknown"}, state #{channel.poll_closed ? "gone" : "connected"}"
      end

      private

      def agree_on_terms
        return SettingsExchange.check(@settings, exchange(SettingsExchange.dump(@settings), "its settings")) if clverbs?
        raise Error, "verify needs clverbs at both ends, and the peer is perftest #{version}" if @settings.verify
      end

      def larger(own, what, most) = [own, Wire.power_of_two(exchange([own].pack("N"), what), most)].max
      def exchange_key(key, &before_write) = take_turns(channel.dump_key(key), before_write) { channel.read_key }

      def take_turns(bytes, before_write = nil)
        write(bytes, before_write) if client?
        @watchdog&.await_peer
        @watchdog = nil
        yield.tap { write(bytes, before_write) unless client? }
      end

      def write(bytes, before_write)
        before_write&.call
        channel.write(bytes)
      end
    end
    private_constant :Peer
  end
end
