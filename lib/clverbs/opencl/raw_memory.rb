# frozen_string_literal: true

module OpenCL
  # Memory at a known address, which stays there for as long as its owner lives.
  class RawMemory
    # The address, the size, and whether it may be written.
    attr_reader :extent

    def initialize(owner, address, size)
      @owner = owner
      @extent = [address, size, !owner.frozen?].freeze
    end
  end
end
