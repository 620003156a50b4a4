# frozen_string_literal: true

require "ipaddr"

module RDMA
  # Between the Symbols, sizes and text of `QueuePair#modify` and `#query`, and the numbers of `ibv_qp_attr`.
  module Attributes
    STATES = %i[reset init rtr rts sqd sqe error].freeze
    MTUS = [256, 512, 1024, 2048, 4096].freeze
    MIGRATIONS = %i[migrated rearm armed].freeze
    NAMES = { qp_state: STATES, cur_qp_state: STATES, path_mig_state: MIGRATIONS }.freeze
    # Fields with fewer bits on the wire than in C. Drivers drop the others in silence.
    BITS = {
      dest_qp_num: 24, rq_psn: 24, sq_psn: 24, flow_label: 20, timeout: 5, alt_timeout: 5, min_rnr_timer: 5, sl: 4,
      retry_cnt: 3, rnr_retry: 3
    }.freeze

    class << self
      def encode(attributes)
        attributes.to_h do |name, value|
          next [name, Check.known(name.to_s, value, NAMES[name])] if NAMES.key?(name)

          case name
          when :path_mtu then [name, mtu_code(value)]
          when :qp_access_flags then [name, Access.bits(value)]
          when :ah_attr, :alt_ah_attr then [name, encode_path(Check.record(value, "a Hash for #{name}", []))]
          else [name, number(name, value)]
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

      def encode_path(path) = path.to_h { |name, value| [name, name == :dgid ? gid(value).hton : number(name, value)] }

      # A GID in any of the ways that an IP address is written.
      def gid(text)
        IPAddr.new(text.to_s).then { |address| address.ipv4? ? address.ipv4_mapped : address }
      rescue IPAddr::Error
        raise ArgumentError, "#{text.inspect} is not a GID"
      end

      private

      def decode_path(path) = path.merge(dgid: IPAddr.new_ntoh(path[:dgid]).to_s, is_global: path[:is_global] == 1)

      def number(name, value)
        return Check.within(0..((2**BITS[name]) - 1), value, name) if BITS.key?(name)

        { true => 1, false => 0 }.fetch(value, value)
      end

      def mtu_code(bytes)
        1 + (MTUS.index(bytes) or raise ArgumentError, "an MTU is one of #{MTUS.join(", ")}, not #{bytes.inspect}")
      end
    end
  end
  private_constant :Attributes
end
