# frozen_string_literal: true

module OpenCL
  # Memory on a context's devices.
  class Mem
    include Handle

    info_table "mem", "MEM_"

    # Calls the block, with the object's former `address` and the `user_data:`, once the driver has destroyed it. A
    # block that can see the object keeps it from the collector.
    def set_destructor_callback(options = nil, &block)
      Dispatcher.expect(Handle.farewell(address, options, block)) { |token| native_on_destroy(token) }
      self
    end

    private

    def inspect_summary = ["#{size} bytes", *flags.names].join(", ")
  end
end
