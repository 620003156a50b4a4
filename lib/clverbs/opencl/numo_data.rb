# frozen_string_literal: true

module OpenCL
  # Numo's arrays, which give out and take in copies of their bytes. A Numo::Bit is a uchar for each element here.
  module NumoData
    TYPES = {
      Int8: :char, UInt8: :uchar, Int16: :short, UInt16: :ushort, Int32: :int, UInt32: :uint, Int64: :long,
      UInt64: :ulong, SFloat: :float, DFloat: :double, SComplex: :float2, DComplex: :double2, Bit: :bool
    }.freeze
    private_constant :TYPES

    class << self
      # The name of an ElementType, or :bool.
      def type_of(array)
        TYPES.each { |name, type| return type if array.is_a?(::Numo.const_get(name)) }
        raise TypeError, "this #{array.class} holds Ruby objects or records, which a device cannot use"
      end

      # The elements in row-major order.
      def bytes(array)
        return "".b if array.empty?

        (type_of(array) == :bool ? ::Numo::UInt8.cast(array) : array).to_binary
      end

      # `store_binary` would write a view's bytes to the start of its parent.
      def store(array, bytes) = array.empty? || array.store(build(type_of(array), bytes, array.shape))

      def build(type, bytes, shape)
        return ::Numo.const_get(TYPES.key(type)).from_binary(bytes, shape) unless type == :bool

        odd = bytes.b[/[^\0\1]/n]
        raise RangeError, "#{odd.ord} is out of range for a Numo::Bit (0 to 1)" if odd

        ::Numo::Bit.cast(build(:uchar, bytes, shape))
      end
    end
  end
end
