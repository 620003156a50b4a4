# frozen_string_literal: true

require "ipaddr"

module RDMA
  # Between the Symbols, sizes and text of `QueuePair#modify` and `#query`, and the numbers of `ibv_qp_attr`.
  module Attributes
    STATES = %i[reset init rtr rts sqd sqe error].freeze
    MTUS = [256, 512, 1024, 2048, 4096].freeze
    MIGRATIONS = %i[migrated rearm armed].freeze
    NAMES = { qp_state: STATES, cur_qp_state: STATES, path_mig_state: MIGRATIONS }.freeze

    class << self
      def encode(attributes)
        attributes.to_h do |name, value|
          next [name, Options.known(name.to_s, value, NAMES[name])] if NAMES.key?(name)

          case name
          when :path_mtu then [name, mtu_code(value)]
          when :qp_access_flags then [name, Access.bits(value)]
          when :ah_attr, :alt_ah_attr then [name, encode_path(Options.record(value, "a Hash for #{name}", []))]
          else [name, flag(value)]
          end
        end
      end

      def decode(attributes)
        attributes.to_h do |name, value|
          next [name, NAMES[name][value]] if NAMES.key?(name)

          case name
          when :path_mtu then [name, value.zero? ? nil : MTUS[value - 1]]
          when :qp_access_flags then [name, Access.names(value)]
          when :ah_attr, :alt_ah_attr then [name, decode_path(value)]
          else [name, value]
          end
        end
      end

      def encode_path(path) = path.to_h { |name, value| [name, name == :dgid ? gid(value).hton : flag(value)] }

      # A GID in any of the ways that an IP address is written.
      def gid(text)
        IPAddr.new(text.to_s).then { |address| address.ipv4? ? address.ipv4_mapped : address }
      rescue IPAddr::Error
        raise ArgumentError, "#{text.inspect} is not a GID"
      end

      private

      def decode_path(path) = path.merge(dgid: IPAddr.new_ntoh(path[:dgid]).to_s, is_global: path[:is_global] == 1)
      def flag(value) = { true => 1, false => 0 }.fetch(value, value)

      def mtu_code(bytes)
        1 + (MTUS.index(bytes) or raise ArgumentError, "an MTU is one of #{MTUS.join(", ")}, not #{bytes.inspect}")
      end
    end
  end
  private_constant :Attributes
end
