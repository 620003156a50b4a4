# frozen_string_literal: true

module RDMA
  # `ibv_access_flags` as Symbols.
  module Access
    NAMES = %i[local_write remote_write remote_read remote_atomic].freeze

    class << self
      def bits(names) = Array(names).uniq.sum { |name| 1 << Check.known("access", name, NAMES) }
      def names(bits) = NAMES.select.with_index { |_, bit| bits[bit] == 1 }

      # The verbs refuse a region that a peer may write to and the local adapter may not.
      def for_region(names)
        names = Array(names)
        bits(names.intersect?(%i[remote_write remote_atomic]) ? [:local_write, *names] : names)
      end
    end
  end
  private_constant :Access
end
