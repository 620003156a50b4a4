# frozen_string_literal: true

module RDMA
  # A range of registered memory.
  class Slice
    # The key with which a peer reaches it.
    def rkey = remote.rkey

    # A binary String of `size` bytes from `offset:`, or of all the rest.
    def read(size = nil, **options)
      offset = offset_in(options)
      slice(offset, size || (self.size - slice(0, offset).size)).__send__(:native_read)
    end

    # Copies a String's bytes to `offset:`.
    def write(data, **options)
      native_write(data, offset_in(options))
      self
    end

    def inspect = "#<#{self.class} #{closed? ? "closed" : "#{size} bytes"}>"

    private

    def offset_in(options) = options.empty? ? 0 : Check.fill(options, offset: 0)[:offset]
  end

  # Registered memory, and the slice of all of it.
  class MemoryRegion
    include Resource

    # The ProtectionDomain that it is registered in.
    attr_reader :pd

    # What adapters may do with it, as Symbols.
    attr_reader :access

    def initialize(pd, access) # :nodoc:
      @pd = pd
      @access = access.freeze
    end

    private

    def summary = "#{size} bytes #{access}"
  end
end
