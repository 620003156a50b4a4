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

      # The FFI memory that it lives in, to which it moves on the first call.
      def pointer = @pointer ||= FFI::MemoryPointer.new(size).put_bytes(0, @bytes)
      alias to_ptr pointer

      # The names of its lanes.
      def members = self.class.members

      # The lanes as numbers.
      def values = to_a

      private

      def initialize_copy(original)
        @bytes = original.to_binary
        @pointer = nil
      end

      def bytes=(bytes)
        @pointer ? @pointer.put_bytes(0, bytes) : super
      end

      # The ffi gem truncated a Float and wrapped a negative number, and a half was its bits.
      def store(lanes)
        super(element.scalar == :half ? lanes.map { |lane| half_from_bits(lane) } : lanes)
      rescue TypeError, RangeError => e
        cast = lanes.map { |lane| as_in_c(lane) }
        raise if cast.eql?(lanes)

        super(cast)
        Mistakes.report(e.class, "#{self.class}: #{e.message}")
      end

      def as_in_c(lane)
        return lane unless lane.is_a?(Numeric) && lane.finite? && element.scalar.match?(/char|short|int|long/)

        values = 256**ElementType[element.scalar].size
        element.scalar.start_with?("u") && lane.between?(-values / 2, -1) ? lane.to_i % values : lane.to_i
      end

      # Smaller Integers would be the bits of subnormal numbers, which nobody means.
      def half_from_bits(lane)
        return lane unless lane.is_a?(Integer) && lane.between?(0x400, 0xFFFF)

        Mistakes.report(TypeError, "#{self.class}: an Integer from 0x400 up is taken for a half's bits; pass a Float")
        ElementType[:half].unpack_one([lane].pack("S"))
      end
    end

    # Lets a vector class be the type of a struct's field, with OpenCL C's size and alignment. The field shows the
    # struct's own memory. `Int`, `Float` and the like give plain numbers instead.
    module VectorField
      include FFI::DataConverter

      # The names of the class's lanes.
      def members = Array.new(element.lanes) { |lane| :"s#{lane.to_s(16)}" }

      # Where a lane starts, in bytes.
      def offset_of(member) = members.index(member) * ElementType[element.scalar].size

      # An FFI::Struct of the same lanes. The ffi gem has no arrays of converted types, so this is what those hold.
      def struct_class # :nodoc:
        vector = self
        lane = :"cl_#{element.scalar}"
        @struct_class ||= Class.new(FFI::Struct) do
          aligned vector.size
          layout(*vector.members.flat_map { |member| [member, lane, vector.offset_of(member)] })
          vector.members.each do |member|
            define_method(member) { self[member] }
            define_method(:"#{member}=") { |value| self[member] = value }
          end
        end
      end

      def native_type(*) = @native_type ||= FFI::StructByValue.new(struct_class) # :nodoc:

      def from_native(struct, _context) = superclass == Vector ? new(struct) : new(struct).s0 # :nodoc:

      def to_native(value, _context) # :nodoc:
        vector = value.is_a?(Vector) && value.element == element ? value : new(*value)
        struct_class.new.tap { |struct| struct.pointer.put_bytes(0, vector.to_binary) }
      end
    end

    # Lets `[OpenCL::Float, 3]` and `[OpenCL::Int2, 2]` be the types of fields.
    module VectorArrays
      private

      def find_field_type(type, *)
        vector, count = type if type.is_a?(Array)
        return super unless vector.is_a?(Class) && vector < Vector

        super([vector.superclass == Vector ? vector.struct_class : :"cl_#{vector.element}", count])
      end
    end

    FFI::Struct.singleton_class.prepend(VectorArrays)
    Vector.prepend(VectorMemory)
    Vector.extend(VectorField)
  end
end
