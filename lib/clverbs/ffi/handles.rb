# frozen_string_literal: true

# The driver's handles as FFI pointers, for other libraries that take them.
module OpenCL
  # Every driver's object has its handle as a pointer, which keeps the object alive.
  module Handle
    # The driver's handle as an FFI pointer, which keeps the object alive.
    def to_ptr
      raise ReleasedError, "this #{self.class} has been released" if released?

      handle = respond_to?(:native_expose, true) ? native_expose : address
      FFI::Pointer.new(handle).tap { |pointer| pointer.instance_variable_set(:@owner, self) }
    end
    alias pointer to_ptr
  end

  module DropIn # :nodoc:
    # The address of a USE_HOST_PTR object's memory, as a pointer.
    module HostPointer
      def host_ptr = FFI::Pointer.new(super || 0)
    end

    Mem.prepend(HostPointer)
  end
end
