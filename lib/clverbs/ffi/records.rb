# frozen_string_literal: true

module OpenCL
  module DropIn # :nodoc:
    # Lets a record live in FFI memory: `BufferRegion.new(pointer)` shows that memory, and `to_ptr` moves it into some.
    module RecordMemory
      def initialize(*values)
        pointer = values.shift if values.first.is_a?(FFI::Pointer)
        super(*values)
        @struct = pointer && self.class.struct_class.new(pointer)
      end

      def [](name)
        value = super
        return value unless @struct
        return @struct[name] unless name == :buffer

        Mem.new(@struct[name]) unless @struct[name].null?
      end

      def []=(name, value)
        super
        @struct[name] = name == :buffer ? value&.to_ptr : value.to_i if @struct
      end

      # The FFI memory that it lives in, to which it moves on the first call.
      def pointer
        to_h.tap { @struct = self.class.struct_class.new }.each { |name, value| self[name] = value } unless @struct
        @struct.pointer
      end
      alias to_ptr pointer

      private

      def initialize_copy(original)
        @values = original.to_h
        @struct = nil
      end
    end

    # What an FFI::Struct's class says of its layout.
    module RecordLayout
      TYPES = { origin: :size_t, size: :size_t, buffer: :pointer }.freeze
      SIZES = /_(width|height|depth|size|pitch)\z/

      def struct_class # :nodoc:
        members = fields.keys.flat_map { |name| [name, TYPES[name] || (SIZES.match?(name) ? :size_t : :cl_uint)] }
        @struct_class ||= Class.new(FFI::Struct) { layout(*members) }
      end

      # The type of the record itself, rather than of a pointer to it.
      def by_value
        to_native = ->(record, _) { struct_class.new(record.to_ptr) }
        @by_value ||= Conversion.type(struct_class.by_value, to_native) { |struct| new(struct.pointer) }
      end

      %i[size alignment members offsets offset_of].each do |name|
        define_method(name) { |*member| struct_class.public_send(name, *member) }
      end
    end

    # Reads a `cl_name_version`.
    module NameVersionMemory
      def initialize(name, version = nil)
        version = Version.from_int(name.read_uint32) if (in_memory = name.is_a?(FFI::Pointer))
        super(in_memory ? name.get_string(4, NameVersion::MAX_NAME_SIZE) : name, version)
      end
    end

    Record.prepend(RecordMemory)
    Record.extend(RecordLayout, PointerType)
    NameVersion.prepend(NameVersionMemory)
  end
end
