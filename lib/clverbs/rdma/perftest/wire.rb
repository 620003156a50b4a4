# frozen_string_literal: true

require "ipaddr"

module RDMA
  module Perftest
    # The messages of perftest's protocol, to and from bytes. Whatever a peer sends gives a value in range, or an Error.
    module Wire
      # Later versions send a struct whose layout depends on the build. perftest stops reading at the NUL, so what
      # follows tells only another clverbs that it may have the SettingsExchange.
      GREETING = ["6.06\0clverbs1"].pack("a16").freeze
      OLDEST = 5.7

      SHORT_KEY = 59
      LONG_KEY = 108
      KEY_FORMAT = /\A(\h{4}):(\h{4}):(\h{6}):(\h{6}):(\h{8}):(\h{16}):(?:\h{8}|((?:\h\h:){16})\h{8}:)\0\z/n
      KEY_FIELDS = %i[lid outs qpn psn rkey address].freeze

      # Over RDMA a key is a C struct, whose layouts are here by their sizes. From protocol 6.29 the address is followed
      # by a second, for perftest's own validation of data, whatever version the peer has.
      KEY_LAYOUTS = { 56 => "N5x4Q>a16x8", 64 => "N5x4Q>x8a16x8" }.freeze
      WIDE_KEYS_SINCE = 6.29

      LARGEST_CYCLE = 2**21
      LARGEST_CACHE_LINE = 2**12
      # More than any link carries, in any of the units, and little enough to stay finite in bytes a second.
      LARGEST_RATE = 1e12

      class << self
        def version(bytes)
          text = bytes[/\A\d{1,3}\.\d{1,3}(?=[ -~]*\0)/n] or wrong("a version of perftest", bytes)
          raise Error, "the peer's protocol #{text} is older than 5.70" if text.to_f < OLDEST

          text.encode("UTF-8")
        end

        # The size of the cycle buffer or of a cache line.
        def power_of_two(bytes, most)
          size = bytes.unpack1("N")
          size && size <= most && size.nobits?(size - 1) ? size : wrong("a power of two up to #{most}", bytes)
        end

        def dump_mtu(mtu) = "#{Attributes::MTUS.index(mtu) + 1}\0"
        def mtu(bytes) = bytes.match?(/\A[1-5]\0\z/n) ? Attributes::MTUS[bytes.to_i - 1] : wrong("an MTU", bytes)

        def dump_key(key)
          fields = format("%<lid>04x:%<outs>04x:%<qpn>06x:%<psn>06x:%<rkey>08x:%<address>016x", key.to_h)
          srq = "00000000"
          key.gid ? "#{fields}:#{raw_gid(key).unpack("H2" * 16).join(":")}:#{srq}:\0" : "#{fields}:#{srq}\0"
        end

        def key(bytes)
          *numbers, gid = (KEY_FORMAT.match(bytes) or wrong("a queue pair's key", bytes)).captures
          build_key(numbers.map(&:hex), gid && [gid.delete(":")].pack("H*"))
        end

        # What a peer of that `version` sends and expects.
        def packed_key_size(version) = version.to_f < WIDE_KEYS_SINCE ? 56 : 64

        def dump_packed_key(key, size) = [*key.to_h.values_at(*KEY_FIELDS), raw_gid(key)].pack(KEY_LAYOUTS.fetch(size))

        def packed_key(bytes)
          layout = KEY_LAYOUTS[bytes.bytesize] or wrong("a queue pair's key", bytes)
          *numbers, gid = bytes.unpack(layout)
          build_key(numbers, (gid unless gid.count("\0") == 16))
        end

        # Five messages. They do not name their `unit`, which is so many bytes a second.
        def dump_bandwidth(result, unit)
          rates = [(result.peak || 0) / unit, result.average / unit, result.message_rate / 1e6]
          [result.bytes, result.iterations].map { |count| [count].pack("Q>") } + rates.map { |rate| [rate].pack("G") }
        end

        # perftest sends NaN or Infinity when it has failed to time its clock, which is taken as no rate.
        def bandwidth(bytes, unit)
          wrong("a report", bytes) unless bytes.bytesize == 40
          size, iterations, *rates = bytes.unpack("Q>2G3")
          peak, average, millions = rates.map { |rate| (0..LARGEST_RATE).cover?(rate) ? rate : 0.0 }
          Bandwidth.new(bytes: size, iterations:, peak: (peak * unit if peak.positive?), average: average * unit,
                        message_rate: millions * 1e6)
        end

        def wrong(what, bytes)
          raise Error.new("the peer sent #{bytes.byteslice(0, LONG_KEY).inspect} instead of #{what}",
                          "Both ends must be perftest or clverbs, and run the same test with the same options.")
        end

        private

        def raw_gid(key) = key.gid ? Attributes.gid(key.gid).hton : ""

        def build_key(numbers, gid)
          Key.new(**KEY_FIELDS.zip(numbers).to_h, gid: gid && IPAddr.new_ntoh(gid).to_s)
        end
      end
    end
    private_constant :Wire
  end
end
