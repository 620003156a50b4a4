# frozen_string_literal: true

module OpenCL
  module DropIn # :nodoc:
    # Anything with `to_ptr` is host data, of the size that its pointer has.
    module PointerData
      private

      def backing(data, flags) = super(data.is_a?(Vector) ? data.to_ptr : data, flags)

      def foreign_in_place(data)
        return super if narray?(data) || data.is_a?(Handle) || !data.respond_to?(:to_ptr)

        pointer = data.to_ptr
        return super unless pointer.is_a?(FFI::Pointer)
        raise Error.for(INVALID_VALUE, "a null pointer is not host data") if pointer.null?

        RawMemory.new(data.frozen? ? [data, pointer].freeze : [data, pointer], pointer.address, pointer.size)
      end
    end

    # A struct or a bounded pointer is a kernel argument, passed by value.
    module StructArguments
      def adapt(value, writable)
        return super if value.respond_to?(:to_kernel_argument)

        case value
        when FFI::Struct then value.pointer.get_bytes(0, value.size)
        when FFI::Pointer then pointed_to(value)
        else super
        end
      end

      def sized(value, size = nil) = super(value.is_a?(FFI::Pointer) && value.null? ? nil : value, size)

      private

      def pointed_to(pointer)
        return if pointer.null?
        return pointer.instance_variable_get(:@owner) if pointer.instance_variable_get(:@owner).is_a?(Handle)

        pointer.size_limit? ? pointer.get_bytes(0, pointer.size) : pointer
      end
    end

    # A struct is as large as its class says, whatever memory it lies in.
    module StructValues
      def value(data, element, size = nil) = super(data, element, size || (data.size if data.is_a?(FFI::Struct)))
    end

    HostData.singleton_class.prepend(PointerData, StructValues)
    Arguments.singleton_class.prepend(StructArguments)
  end
end
