# frozen_string_literal: true

# Debian does not package Numo, so this has the part of it that clverbs uses, and behaves as Numo 0.9 does. With
# RUBYOPT=-rnumo/narray, the same tests run on the real one.
return if defined?(Numo::NArray)

module Numo
  # It gives out and takes in copies of its bytes.
  class NArray
    attr_reader :shape

    class << self
      def [](*rows) = new(*Enumerator.produce(rows, &:first).take_while { _1.is_a?(Array) }.map(&:size)).fill_in(rows)
      def cast(other) = new(*other.shape).fill_in(other.to_a)
      def from_binary(bytes, shape) = new(*shape).fill_in(bytes.unpack(self::DIRECTIVE))
    end

    # A new array has no values yet.
    def initialize(*shape)
      @shape = shape
    end

    def size = shape.reduce(1, :*)
    def empty? = size.zero?
    def allocate = @values ? self : fill_in([0] * size)
    def fill_in(rows) = tap { @values = rows.flatten }
    def store(other) = frozen? ? raise("cannot write to frozen NArray.") : fill_in(other.to_a)
    def to_a = shape.drop(1).reverse.reduce(values.dup) { |items, length| items.each_slice(length).to_a }
    def to_binary = values.pack(self.class::DIRECTIVE)

    private

    def values = @values || raise("cannot read unallocated NArray")
  end

  { Int8: "c", UInt8: "C", Int16: "s", UInt16: "S", Int32: "l", UInt32: "L", Int64: "q", UInt64: "Q", SFloat: "f",
    DFloat: "d", SComplex: "f", DComplex: "d", RObject: "J" }.each do |name, directive|
    const_set(name, Class.new(NArray)).const_set(:DIRECTIVE, "#{directive}*")
  end

  [SComplex, DComplex].each do |type|
    type.define_method(:to_binary) { values.flat_map(&:rect).pack(type::DIRECTIVE) }
    type.define_singleton_method(:from_binary) do |bytes, shape|
      new(*shape).fill_in(bytes.unpack(type::DIRECTIVE).each_slice(2).map { Complex(*_1) })
    end
  end

  # Its bytes have eight elements each.
  class Bit < NArray
    def to_binary = [values.join].pack("b*")
  end
end
