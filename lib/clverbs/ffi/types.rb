# frozen_string_literal: true

# The ffi gem's classes and OpenCL's type names, where scripts look for them.
module OpenCL
  Struct = FFI::Struct
  Union = FFI::Union
  Pointer = FFI::Pointer
  MemoryPointer = FFI::MemoryPointer

  module DropIn # :nodoc:
    # The ffi gem's type for each `cl_` name.
    TYPEDEFS = Table.rows("typedefs").flat_map { |native, *names| names.map { [:"cl_#{_1}", native.to_sym] } }.to_h
    TYPEDEFS.each { |name, native| FFI.typedef(native, name) }

    # Lets a class be a type in `attach_function`. As for an FFI::Struct, it stands for a pointer.
    module PointerType
      include FFI::DataConverter

      def native_type(*) = FFI::Type::POINTER # :nodoc:
      def to_native(value, _context) = value.respond_to?(:to_ptr) ? value.to_ptr : value # :nodoc:

      # The type of a pointer that comes back as an object of the class.
      def by_ref = @by_ref ||= Conversion.type(native_type, method(:to_native)) { new(_1) unless _1.null? }
      alias ptr by_ref
    end

    # A type that is converted on its way to and from C.
    class Conversion
      include FFI::DataConverter

      def self.type(native, to_native, &from_native) = FFI::Type::Mapped.new(new(native, to_native, from_native))

      def initialize(native, to_native, from_native)
        native_type(native)
        @to_native = to_native
        @from_native = from_native
      end

      def to_native(value, context) = @to_native.call(value, context)
      def from_native(value, _context) = @from_native.call(value)
    end
  end

  # The FFI type of a name such as `:cl_float`, or of a class such as `OpenCL::Event`.
  def self.find_type(name) = (@types ||= Module.new.extend(FFI::Library)).find_type(name)
end

# Gives a pointer the likes of `read_cl_uint`, in a file that is `using` it.
module OpenCLRefinements
  refine FFI::Pointer do
    types = OpenCL.const_get(:DropIn)::TYPEDEFS.merge(size_t: :ulong)
    types.to_a.product(%w[put get write read put_array_of get_array_of]) do |(name, native), verb|
      define_method(:"#{verb}_#{name}") { |*arguments| public_send(:"#{verb}_#{native}", *arguments) }
    end
  end
end
