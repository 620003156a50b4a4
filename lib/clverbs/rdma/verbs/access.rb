# frozen_string_literal: true

module RDMA
  # `ibv_access_flags` as Symbols.
  module Access
    NAMES = %i[local_write remote_write remote_read remote_atomic].freeze
    REGION_BITS = { **NAMES.zip([1, 2, 4, 8]).to_h, relaxed_ordering: 1 << 20 }.freeze

    class << self
      def bits(names) = Array(names).uniq.sum { |name| 1 << Check.known("access", name, NAMES) }
      def names(bits) = NAMES.select.with_index { |_, bit| bits[bit] == 1 }

      # The verbs refuse a region that a peer may write to and the local adapter may not.
      def for_region(names)
        names = Array(names)
        names += [:local_write] if names.intersect?(%i[remote_write remote_atomic])
        names.uniq.sum { |name| REGION_BITS.values[Check.known("access", name, REGION_BITS.keys)] }
      end

      def of_region(bits) = REGION_BITS.select { |_, bit| bits.anybits?(bit) }.keys
    end
  end
  private_constant :Access
end
