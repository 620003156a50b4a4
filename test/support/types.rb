# frozen_string_literal: true

# The OpenCL C types as the specification gives them, with plain Ruby encoders to check ours against.
module Types
  WIDTHS = [1, 2, 3, 4, 8, 16].freeze

  Scalar = Struct.new(:name, :class_name, :bytes, :directive, :range) do
    def type(width) = width == 1 ? name : :"#{name}#{width}"
    def wrapper(width) = OpenCL.const_get("#{class_name}#{width}")
    def size(width) = bytes * (width == 3 ? 4 : width)

    def pack(values)
      directive ? values.pack("#{directive}*") : values.map { |value| Types.half_bits(value) }.pack("S*")
    end

    # One scalar or vector as it lies in memory: a 3-vector takes four slots.
    def pack_element(lanes) = pack(lanes.size == 3 ? [*lanes, 0] : lanes)

    # Values that the type holds exactly. Integers start with both ends of the range.
    def samples(count, random)
      return Array.new(count) { |i| [range.begin, range.end][i] || random.rand(range) } if range

      significand = { 2 => 1 << 11, 4 => 1 << 24, 8 => 1 << 53 }.fetch(bytes)
      Array.new(count) { random.rand(-significand..significand) / 64.0 }
    end
  end

  SCALARS = [
    Scalar.new(:char, "Char", 1, "c", -128..127),
    Scalar.new(:uchar, "UChar", 1, "C", 0..255),
    Scalar.new(:short, "Short", 2, "s", -32_768..32_767),
    Scalar.new(:ushort, "UShort", 2, "S", 0..65_535),
    Scalar.new(:int, "Int", 4, "l", -(2**31)..((2**31) - 1)),
    Scalar.new(:uint, "UInt", 4, "L", 0..((2**32) - 1)),
    Scalar.new(:long, "Long", 8, "q", -(2**63)..((2**63) - 1)),
    Scalar.new(:ulong, "ULong", 8, "Q", 0..((2**64) - 1)),
    Scalar.new(:half, "Half", 2),
    Scalar.new(:float, "Float", 4, "f"),
    Scalar.new(:double, "Double", 8, "d")
  ].freeze

  # IEEE 754 binary16, for zero and for normal numbers that it holds exactly.
  def self.half_bits(value)
    return 0 if value.zero?

    fraction, exponent = Math.frexp(value.abs)
    (value.negative? ? 0x8000 : 0) | ((exponent + 14) << 10) | ((fraction * 2048).to_i - 1024)
  end
end
