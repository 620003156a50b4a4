# frozen_string_literal: true

module RDMA
  module Perftest
    # The result of a bandwidth test for one size.
    class Bandwidth
      MIB = 2.0**20
      GBIT = 1e9 / 8

      # The size of a message, and how many were counted on all queue pairs.
      attr_reader :bytes, :iterations

      # In bytes a second. There is no peak at an end that only receives, or in a timed run.
      attr_reader :peak, :average

      # Messages a second.
      attr_reader :message_rate

      def initialize(bytes:, iterations:, message_rate:, average: message_rate * bytes, peak: nil)
        @bytes = bytes
        @iterations = iterations
        @message_rate = message_rate
        @average = average
        @peak = peak
      end

      def mib_per_second = average / MIB
      def gbit_per_second = average / GBIT

      # Both directions together. As in perftest, the iterations stay those of one.
      def +(other)
        Bandwidth.new(bytes:, iterations:, message_rate: message_rate + other.message_rate,
                      average: average + other.average, peak: peak && other.peak && (peak + other.peak))
      end

      def to_h
        { bytes:, iterations:, peak_bytes_per_second: peak, average_bytes_per_second: average, mib_per_second:,
          gbit_per_second:, messages_per_second: message_rate }
      end

      def inspect = "#<#{self.class} #{iterations} x #{bytes} bytes, #{mib_per_second.round(2)} MiB/s>"
    end
  end
end
