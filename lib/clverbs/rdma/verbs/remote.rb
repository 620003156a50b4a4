# frozen_string_literal: true

module RDMA
  # A range of a peer's memory, with the key to it. The extension gives it `address`, `size`, `rkey` and `slice`.
  class Remote
    FIELDS = %i[address size rkey].freeze
    private_constant :FIELDS

    class << self
      def new(address:, size:, rkey:) = native_new(address, size, rkey)

      # From what `to_h` gave, whether or not that has been through JSON.
      def from(value)
        return value if value.is_a?(Remote)
        raise TypeError, "expected remote memory, not local: pass its #remote" if value.is_a?(Slice)

        new(**Options.record(value, "remote memory", FIELDS).slice(*FIELDS))
      end
    end

    def to_h = { address:, size:, rkey: }
    def to_json(...) = to_h.to_json(...)
    def ==(other) = other.is_a?(Remote) && to_h == other.to_h
    alias eql? ==
    def hash = to_h.hash
    def inspect = "#<#{self.class} #{size} bytes at 0x#{address.to_s(16)}, rkey 0x#{rkey.to_s(16)}>"
  end
end
