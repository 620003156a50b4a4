# frozen_string_literal: true

module RDMA
  module Perftest
    # The result of a bandwidth test for one size.
    class Bandwidth
      # The bytes of perftest's two units.
      MIB = 2.0**20
      GBIT = 1e9 / 8

      # The size of a message.
      attr_reader :bytes

      # How many messages were counted, on all queue pairs.
      attr_reader :iterations

      # The best rate, in bytes a second. Nil at an end that only receives, in a timed run, and with `no_peak`.
      attr_reader :peak

      # The rate of the whole run, in bytes a second.
      attr_reader :average

      # Messages a second.
      attr_reader :message_rate

      # How busy this end's machine was, in percent. Nil unless `cpu_util` was set for a timed run that it measured.
      attr_reader :cpu_util

      def initialize(bytes:, iterations:, message_rate:, average: message_rate * bytes, peak: nil, # :nodoc:
                     cpu_util: nil)
        @bytes = bytes
        @iterations = iterations
        @message_rate = message_rate
        @average = average
        @peak = peak
        @cpu_util = cpu_util
      end

      # The average in MiB/s, which perftest calls MB/sec.
      def mib_per_second = average / MIB

      # The average in Gb/s.
      def gbit_per_second = average / GBIT

      # Both directions together. As in perftest, the iterations stay those of one.
      def +(other)
        Bandwidth.new(bytes:, iterations:, cpu_util:, message_rate: message_rate + other.message_rate,
                      average: average + other.average, peak: peak && other.peak && (peak + other.peak))
      end

      # Its figures, under names that have their units.
      def to_h
        { bytes:, iterations:, peak_bytes_per_second: peak, average_bytes_per_second: average, mib_per_second:,
          gbit_per_second:, messages_per_second: message_rate, **{ cpu_util_percent: cpu_util }.compact }
      end

      def inspect = "#<#{self.class} #{iterations} x #{bytes} bytes, #{mib_per_second.round(2)} MiB/s>"
    end
  end
end
