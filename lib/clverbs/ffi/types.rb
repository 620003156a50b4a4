# frozen_string_literal: true

# The ffi gem's classes and OpenCL's type names, where scripts look for them.
module OpenCL
  Struct = FFI::Struct
  Union = FFI::Union
  Pointer = FFI::Pointer
  MemoryPointer = FFI::MemoryPointer

  {
    char: :int8, uchar: :uint8, short: :int16, ushort: :uint16, int: :int32, uint: :uint32, long: :int64,
    ulong: :uint64, half: :uint16, float: :float, double: :double, bool: :uint32, bitfield: :uint64,
    device_type: :uint64, mem_flags: :uint64, map_flags: :uint64, command_queue_properties: :uint64
  }.each { |name, native| FFI.typedef(native, :"cl_#{name}") }

  # The FFI type of a name such as `:cl_float`.
  def self.find_type(name) = FFI.find_type(name)
end
