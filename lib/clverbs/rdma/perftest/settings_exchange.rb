# frozen_string_literal: true

module RDMA
  module Perftest
    # What two of ours tell each other of their settings, so that a mismatch is named before any traffic. perftest has
    # no such message.
    module SettingsExchange
      SIZE = 256
      # These shape the protocol.
      SHAPE = %w[test connection qps bidirectional verify report_gbits].freeze
      # A server that only offers its memory need not know these.
      EXTENT = %w[all size iters duration run_infinitely].freeze

      class << self
        def dump(settings)
          [(SHAPE + EXTENT).map { |name| "#{name}=#{text(settings.public_send(name))}" }.join(" ")].pack("a#{SIZE}")
        end

        def check(settings, bytes)
          ours, theirs = [dump(settings), bytes].map { |terms| parse(terms) }
          names = settings.one_sided? && !settings.verify ? SHAPE : SHAPE + EXTENT
          differences = names.reject { |name| ours[name] == theirs[name] }
          return if differences.empty?

          list = differences.map { |name| "#{name} is #{ours[name]} here and #{theirs[name]} there" }
          raise Error.new("the two ends disagree: #{list.join(", ")}", "Give both the same options.")
        end

        private

        # A duration of 2.0 is one of 2.
        def text(value) = value.nil? ? "unset" : value.to_s.delete_suffix(".0")

        def parse(bytes)
          terms = bytes.unpack1("Z*").scan(/(\w+)=([\w.+-]+)/n).to_h
          (SHAPE + EXTENT).all? { |name| terms.key?(name) } ? terms : Wire.wrong("its settings", bytes)
        end
      end
    end
    private_constant :SettingsExchange
  end
end
