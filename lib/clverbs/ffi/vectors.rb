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

      %i[members alignment offsets offset_of].each do |name|
        define_method(name) { |*member| self.class.public_send(name, *member) }
      end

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
        Strictness.report(e.class, "#{self.class}: #{e.message}")
      end

      def as_in_c(lane)
        return lane unless lane.is_a?(Numeric) && lane.finite? && element.scalar.match?(/char|short|int|long/)

        values = 256**ElementType[element.scalar].size
        element.scalar.start_with?("u") && lane.between?(-values / 2, -1) ? lane.to_i % values : lane.to_i
      end

      # Smaller Integers would be the bits of subnormal numbers, which nobody means.
      def half_from_bits(lane)
        return lane unless lane.is_a?(Integer) && lane.between?(0x400, 0xFFFF)

        Strictness.report(TypeError, "#{self.class}: an Integer from 0x400 up is taken for a half's bits; pass a Float")
        ElementType[:half].unpack_one([lane].pack("S"))
      end
    end

    # Lets a vector class be an FFI type, with OpenCL C's size and alignment. As an FFI::Struct's class does, it stands
    # for a pointer in a function, and lies within a struct as a field. `Int`, `Float` and the like are plain numbers.
    module VectorField
      include PointerType

      # The names of the class's lanes.
      def members = Array.new(element.lanes) { |lane| :"s#{lane.to_s(16)}" }

      # Where a lane starts, in bytes.
      def offset_of(member) = members.index(member) * ElementType[element.scalar].size

      # Each lane's name, with where it starts.
      def offsets = members.map { |member| [member, offset_of(member)] }

      # The type of the vector itself, rather than of a pointer to it.
      def by_value
        @by_value ||= Conversion.type(struct_class.by_value, ->(value, _) { struct_of(value) }) { new(_1) }
      end
      alias val by_value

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

      # Whether it is one of `Int`, `Float` and the like.
      def number? = superclass != Vector && element.lanes == 1 # :nodoc:

      def native_type(*) = number? ? struct_class.by_value : super # :nodoc:
      def from_native(value, _context) = number? ? new(value).s0 : value # :nodoc:
      def to_native(value, _context) = number? ? struct_of(value) : super # :nodoc:

      private

      def struct_of(value)
        return value if value.is_a?(struct_class)

        vector = value.is_a?(Vector) && value.element == element ? value : new(*value)
        struct_class.new.tap { |struct| struct.pointer.put_bytes(0, vector.to_binary) }
      end
    end

    # Lets `OpenCL::Int2`, `[OpenCL::Float, 3]` and `OpenCL::ImageFormat` be the types of fields.
    module VectorArrays
      private

      def find_field_type(type, *)
        item, count = type.is_a?(Array) ? type : [type]
        return super unless item.respond_to?(:struct_class)

        is_number = item < Vector && item.number?
        return super([is_number ? :"cl_#{item.element}" : item.struct_class, count]) if count

        is_number ? super : super(item.by_value)
      end
    end

    FFI::Struct.singleton_class.prepend(VectorArrays)
    Vector.prepend(VectorMemory)
    Vector.extend(VectorField)
  end
end
