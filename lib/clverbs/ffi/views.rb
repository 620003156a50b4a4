# frozen_string_literal: true

require_relative "../opencl/view"
require_relative "../opencl/svm_pointer"

# Mapped memory and SVM as real FFI pointers. The ffi gem's own accessors check only bounds, so a view's shrink to
# nothing when its memory goes. Pointers that were derived from it are raw addresses.
module OpenCL
  module DropIn # :nodoc:
    # Whole mappings by their addresses, and SVM allocations by their regions.
    MAPPINGS = ObjectSpace::WeakMap.new
    ALLOCATIONS = {}.compare_by_identity

    # Makes a view the pointer to its memory, and tells the view's `read` and `write` from the pointer's.
    module PointerView
      def initialize(region, *)
        super
        as_pointer(:initialize, FFI::Pointer.new(region.address).slice(0, region.size))
      end

      def read(options = nil) = options.nil? || options.is_a?(Hash) ? super : as_pointer(:read, options)
      def write(data, options = nil) = options.nil? || options.is_a?(Hash) ? super : as_pointer(:write, data, options)

      def expire = as_pointer(:initialize, FFI::Pointer.new(to_i).slice(0, 0)) # :nodoc:

      private

      def as_pointer(name, *arguments) = FFI::Pointer.instance_method(name).bind_call(self, *arguments)
    end

    # Finds SVM from any pointer into it, such as a struct's.
    module SVMByAddress
      def find(pointer)
        return super if pointer.is_a?(SVMPointer) || !pointer.respond_to?(:to_ptr)

        address = pointer.to_ptr.address
        whole = ALLOCATIONS.each_value.find { |svm| (0...svm.size).cover?(address - svm.address) }
        whole ? whole + (address - whole.address) : raise(TypeError, "this #{pointer.class} does not point into SVM")
      end
    end

    # Finds the mapping that starts at any pointer's address.
    module MappingByAddress
      def find(mapped)
        found = MAPPINGS[mapped.to_ptr.address] if !mapped.is_a?(MappedMemory) && mapped.respond_to?(:to_ptr)
        found || super
      end
    end

    # Shrinks the pointer that has been unmapped.
    module Unmapping
      def enqueue_unmap_mem_object(memory, mapped, options = nil) = super.tap { Mapping.find(mapped).expire }
    end

    CommandQueue.prepend(Unmapping)
    Mapping.singleton_class.prepend(MappingByAddress)
    SVM.singleton_class.prepend(SVMByAddress)
  end

  %i[MappedMemory SVMPointer].each { |name| remove_const(name) }

  # A memory object's bytes, mapped for the host until they are unmapped.
  class MappedMemory < FFI::Pointer
    include View
    include DropIn::PointerView

    def initialize(region, element = nil, whole: true)
      super(region, element)
      DropIn::MAPPINGS[region.address] = self if whole
    end

    private

    def derive(part)
      MappedMemory.new(part, element, whole: false).tap { |view| view.instance_variable_set(:@whole, self) }
    end
  end

  # Memory that has one address on the host and on the device. It stays until it is freed, since a script may keep
  # only that address.
  class SVMPointer < FFI::Pointer
    include SharedView
    include DropIn::PointerView

    def initialize(region, context, whole = region)
      raise UnsupportedError, "SVM that another library has allocated cannot be wrapped" if region.is_a?(FFI::Pointer)

      super
      DropIn::ALLOCATIONS[whole] ||= self if whole.equal?(region)
    end

    def free
      super
      [self, DropIn::ALLOCATIONS.delete(@whole)].compact.each(&:expire)
      nil
    end
  end

  # Pinned memory, for libraries that take pointers.
  class PinnedMemory
    # A pointer to the memory, which keeps it alive.
    def to_ptr
      pointer = FFI::Pointer.new(address).slice(0, size)
      pointer.instance_variable_set(:@owner, slice(0, size))
      pointer
    end
  end
end
