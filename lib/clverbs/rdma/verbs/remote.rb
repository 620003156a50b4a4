# frozen_string_literal: true

module RDMA
  # A range of a peer's memory, with the key to it.
  class Remote
    FIELDS = %i[address size rkey].freeze
    private_constant :FIELDS

    class << self
      # From the numbers that a peer has told. Slice#remote gives one for memory of this process.
      def new(address:, size:, rkey:) = native_new(address, size, rkey)

      # From what `to_h` gave, whether or not that has been through JSON.
      def from(value)
        return value if value.is_a?(Remote)
        raise TypeError, "expected remote memory, not local: pass its #remote" if value.is_a?(Slice)

        new(**Check.record(value, "remote memory", FIELDS).slice(*FIELDS))
      end
    end

    # What Remote.from reads back.
    def to_h = { address:, size:, rkey: }

    # The JSON of `to_h`, to send to a peer.
    def to_json(...) = to_h.to_json(...)

    def ==(other) = other.is_a?(Remote) && to_h == other.to_h
    alias eql? ==
    def hash = to_h.hash
    def inspect = "#<#{self.class} #{size} bytes at 0x#{address.to_s(16)}, rkey 0x#{rkey.to_s(16)}>"
  end
end
