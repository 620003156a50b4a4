# frozen_string_literal: true

module OpenCL
  # One of OpenCL C's scalar or vector types, such as `float` or `int4`.
  class ElementType
    BY_NAME = all.to_h { |type| [type.name, type] }.freeze
    private_constant :BY_NAME

    # The type that a Symbol or a String names, or that a class such as `OpenCL::Float4` has.
    def self.[](type)
      return type if type.is_a?(ElementType)
      return type.element if type.is_a?(Class) && type < Vector

      BY_NAME.fetch(type.is_a?(String) ? type.to_sym : type) do
        raise ArgumentError, Clverbs::Spelling.unknown("type", type, BY_NAME.keys)
      end
    end

    # Packs an Array of elements. A vector is an Array or an `OpenCL::Vector`, or its numbers may lie flat.
    def pack(values)
      values = values.map { |value| plain(value) } if values.any?(Vector)
      native_pack(lanes > 1 && values.first.is_a?(Numeric) ? values.each_slice(lanes).to_a : values)
    end

    # The first element in packed bytes.
    def unpack_one(bytes) = unpack(bytes).first

    def ==(other) = other.is_a?(ElementType) && name == other.name
    def to_s = name.to_s
    def inspect = "#<#{self.class.name}: #{name}>"

    private

    def plain(value) = value.is_a?(Vector) ? value.element.unpack_one(value.to_binary) : value
  end
end
