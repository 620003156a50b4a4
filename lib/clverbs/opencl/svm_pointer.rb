# frozen_string_literal: true

# Shared virtual memory.
module OpenCL
  # What an SVMPointer is, with or without the ffi gem: a view that is also a kernel argument. Unless it is
  # fine-grained, the host reaches it only while it is mapped.
  module SharedView
    include View

    # The context that it was allocated in.
    attr_reader :context

    # Only Context#svm_alloc makes one.
    def initialize(region, context, whole = region)
      super(region)
      @context = context
      @whole = whole
    end

    # The rest of the memory after `other` bytes.
    def +(other) = derive(part(offset: other))

    # Frees the whole allocation, once the commands that use it have ended. The collector does it too.
    def free
      context.__send__(:native_free_svm, @whole)
      nil
    end

    # Yields a view that the host may use until the block ends. See `Buffer#map`.
    def map(access = :read_write, &)
      queue = context.__send__(:native_idle_queue, region)
      Mapping.during(-> { [queue.enqueue_svm_map(self, Mapping.flags(access)), slice(0, size)] },
                     ->(view) { view.region.release || queue.enqueue_svm_unmap(self) }, &)
    end

    def to_kernel_argument(_writable) = region # :nodoc:

    private

    def derive(part) = self.class.new(part, context, @whole)
  end

  # Memory that has one address on the host and on the device.
  class SVMPointer
    include SharedView
  end
end
