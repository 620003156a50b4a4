# frozen_string_literal: true

module OpenCL
  # Bytes that identify a device or a driver, written in the order that clinfo and nvidia-smi use.
  class Identifier
    # Reads hexadecimal digits, with or without dashes.
    def self.from_string(text) = new.from_string(text)

    # Takes the packed bytes, which are by default zeros.
    def initialize(bytes = "\0".b * (groups.sum / 2))
      @bytes = bytes
    end

    # Replaces its value by that of hexadecimal digits.
    def from_string(text)
      digits = text.delete("-")[/\h{#{groups.sum}}/] or raise ArgumentError, "#{text.inspect} is not a #{self.class}"
      @bytes = [digits].pack("H*")
      self
    end

    # The packed bytes.
    def to_binary = @bytes.dup

    def to_s = @bytes.unpack(groups.map { |digits| "H#{digits}" }.join).join("-")
    def ==(other) = other.instance_of?(self.class) && to_binary == other.to_binary
    def inspect = "#<#{self.class.name}: #{self}>"
  end

  # A universally unique identifier.
  class UUID < Identifier
    private

    def groups = [8, 4, 4, 4, 12]
  end

  # A locally unique identifier, as Windows gives to an adapter.
  class LUID < Identifier
    private

    def groups = [16]
  end
end
