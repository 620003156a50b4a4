# frozen_string_literal: true

module OpenCL
  module DropIn # :nodoc:
    # Lets a vector live in FFI memory: `Float2.new(pointer)` shows that memory, and `to_ptr` moves it into some.
    module VectorMemory
      def initialize(*lanes)
        first = lanes[0]
        first = first.pointer if first.is_a?(FFI::Struct)
        first.is_a?(FFI::AbstractMemory) ? @pointer = first.slice(0, size) : super
      end

      def to_binary = @pointer ? @pointer.get_bytes(0, size) : @bytes
      def pointer = @pointer ||= FFI::MemoryPointer.new(size).put_bytes(0, @bytes)
      alias to_ptr pointer

      private

      def initialize_copy(original)
        @bytes = original.to_binary
        @pointer = nil
      end

      def bytes=(bytes)
        @pointer ? @pointer.put_bytes(0, bytes) : super
      end

      # The ffi gem took a Float for an integer. One that is whole means the same here.
      def store(lanes)
        super
      rescue TypeError => e
        raise unless lanes.all? { |lane| lane.is_a?(Numeric) && (lane % 1).zero? }

        Mistakes.report(TypeError, "#{self.class}: #{e.message.sub(/, not .*/, ", not a Float")}")
        super(lanes.map(&:to_i))
      end
    end

    # Lets a vector class be the type of a struct's field, with OpenCL C's size and alignment. The field shows the
    # struct's own memory. `Int`, `Float` and the like give plain numbers instead.
    module VectorField
      include FFI::DataConverter

      def native_type(*)
        @native_type ||= begin
          bytes = size
          FFI::StructByValue.new(Class.new(FFI::Struct) { aligned(bytes) && layout(:bytes, [:uint8, bytes]) })
        end
      end

      def from_native(struct, _context) = superclass == Vector ? new(struct) : new(struct).s0

      def to_native(value, _context)
        vector = value.is_a?(Vector) && value.element == element ? value : new(*value)
        native_type.struct_class.new.tap { |struct| struct.pointer.put_bytes(0, vector.to_binary) }
      end
    end

    Vector.prepend(VectorMemory)
    Vector.extend(VectorField)
  end
end
