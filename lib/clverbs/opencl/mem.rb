# frozen_string_literal: true

module OpenCL
  # Memory on a context's devices.
  class Mem
    include Handle

    info_table "mem", "MEM_"

    # Calls the block, with the object's former `address` and the `user_data:`, once the driver has destroyed it. A
    # block that can see the object keeps it from the collector.
    def set_destructor_callback(options = nil, &block) = register_destructor(options, block)

    private

    def map_for(access, options, known, command, &block)
      return map_for(:read_write, access, known, command, &block) if access.is_a?(Hash)

      raise ArgumentError, "map needs a block" unless block

      options = Options.check(options, known)
      queue = native_idle_queue
      # Another object for this memory, since the block may release this one.
      memory = native_new_reference
      Mapping.during(-> { queue.public_send(command, self, Mapping.flags(access), options) },
                     ->(view) { queue.enqueue_unmap_mem_object(memory, view) }, &block)
    end

    def inspect_summary = ["#{size} bytes", *flags.names].join(", ")
  end
end
