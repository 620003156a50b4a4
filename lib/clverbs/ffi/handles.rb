# frozen_string_literal: true

# The driver's handles as FFI pointers, to and from other libraries.
module OpenCL
  # Every driver's object has its handle as a pointer, which keeps the object alive.
  module Handle
    # The driver's handle as an FFI pointer, which keeps the object alive.
    def to_ptr
      raise ReleasedError, "this #{self.class} has been released" if released?

      handle = respond_to?(:native_expose, true) ? native_expose : address
      # Before Ruby 3.3, a WeakMap grows each time that an entry is set.
      DropIn::EXPOSED[handle] = self unless DropIn::EXPOSED[handle].equal?(self)
      FFI::Pointer.new(handle).tap { |pointer| pointer.instance_variable_set(:@owner, self) }
    end
    alias pointer to_ptr
  end

  module DropIn # :nodoc:
    # The objects whose handles have been given out, by those handles.
    EXPOSED = ObjectSpace::WeakMap.new

    # The address of a USE_HOST_PTR object's memory, as a pointer.
    module HostPointer
      def host_ptr = FFI::Pointer.new(super || 0)
    end

    # Lets a class wrap another library's handle.
    module Wrapping
      KINDS = { Platform => :platform, Device => :device, Context => :context, CommandQueue => :command_queue,
                Mem => :mem, Sampler => :sampler, Program => :program, Kernel => :kernel, Event => :event }.freeze

      # The object for a handle. Unless it is to `retain` the handle, it takes over the caller's reference.
      def new(pointer, retain = true) # rubocop:disable Style/OptionalBooleanParameter -- opencl_ruby_ffi's signature
        unless pointer.respond_to?(:to_ptr)
          raise TypeError,
                "#{self}.new takes a handle as a pointer, not #{pointer.class}"
        end
        raise Error.for(INVALID_VALUE, "a null pointer is no #{self}") if pointer.to_ptr.null?

        object = own(pointer.to_ptr.address) || wrap(pointer.to_ptr.address, retain)
        object.is_a?(self) ? object : raise(TypeError, "the handle is of an #{object.class}, not an #{self}")
      end

      # The bytes of a handle, for `FFI::MemoryPointer.new(OpenCL::Event, count)`.
      def size = FFI::Pointer.size

      private

      # One of ours is not taken over, since the reference that the caller has in mind may be its own.
      def own(address) = EXPOSED[address]&.then { |object| object unless object.released? }

      def wrap(address, retain) = Foreign.public_send(KINDS.find { |home, _| self <= home }.last, address, retain)
    end

    Mem.prepend(HostPointer)
    Wrapping::KINDS.each_key { |home| home.extend(PointerType).singleton_class.prepend(Wrapping) }
  end
end
