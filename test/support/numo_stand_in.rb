# frozen_string_literal: true

# The part of Numo::NArray's interface that clverbs relies on. Debian does not package Numo.
module Numo
  # Like the real one, it gives out and takes in copies of its bytes.
  class NArray
    def self.[](*values) = new(values)

    def initialize(values)
      @values = values
    end

    def to_a = @values.dup
    def size = @values.size
    def shape = [size]
    def byte_size = size * self.class::ELEMENT_BYTE_SIZE
    def to_binary = @values.pack(self.class::DIRECTIVE)

    def store_binary(bytes, offset = 0)
      raise ArgumentError, "string is too short to store" if bytes.bytesize - offset < byte_size

      @values = bytes.byteslice(offset, byte_size).unpack(self.class::DIRECTIVE)
      byte_size
    end
  end

  class SFloat < NArray
    ELEMENT_BYTE_SIZE = 4
    DIRECTIVE = "f*"
  end

  class Int16 < NArray
    ELEMENT_BYTE_SIZE = 2
    DIRECTIVE = "s*"
  end
end
