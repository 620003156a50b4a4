# frozen_string_literal: true

module OpenCL
  # Where commands for one device are enqueued. Each returns an Event, and waits for its `event_wait_list:`. Sizes
  # and offsets are in bytes, and a transfer is non-blocking unless `blocking:` is set.
  class CommandQueue
    include Handle

    info_table "command_queue", "QUEUE_"

    # The device's default queue of its own, or nil.
    def device_default
      row = Property.new(:device_default, DEVICE_DEFAULT, "address", "2.1")
      DEVICE_QUEUES[read_plain(row)]
    end

    alias enqueue_NDrange_kernel enqueue_ndrange_kernel

    # Launches one work-item.
    def enqueue_task(kernel, options = nil)
      enqueue_ndrange_kernel(kernel, 1, Options.check(options, %i[event_wait_list]).merge(local_work_size: 1))
    end

    # Copies `size:` bytes from `offset:`, by default all the rest, into host data.
    def enqueue_read_buffer(buffer, data, options = nil)
      options = Options.check(options, %i[blocking blocking_read offset size event_wait_list])
      transfer(true, buffer, HostData.target(data, element_of(buffer)), options, :blocking_read)
    end

    # Copies `size:` bytes of host data to `offset:`. By default that is enough to fill the rest of the buffer.
    def enqueue_write_buffer(buffer, data, options = nil)
      options = Options.check(options, %i[blocking blocking_write offset size event_wait_list])
      transfer(false, buffer, HostData.source(data, element_of(buffer)), options, :blocking_write)
    end

    # An event that ends after `events`, or without any after all that was enqueued before.
    def enqueue_marker(events = nil) = native_marker(events)

    # A marker that later commands wait for, on an out-of-order queue too.
    def enqueue_barrier(events = nil) = native_barrier(events)
    alias enqueue_wait_for_events enqueue_barrier

    private

    # A queue on the host has no size.
    def read_plain(row)
      super
    rescue Error::INVALID_COMMAND_QUEUE
      row.name == :size ? raise(UnsupportedError, "only a queue on a device has a size") : raise
    end

    def transfer(reading, buffer, host, options, blocking)
      offset = Options.size_at(options, :offset)
      size = Options.rest(options, size_of(buffer), offset)
      timing = Options.timing(options, blocking)
      HostData.lend_to(self, host) { native_transfer(reading, [buffer, offset], host, size, timing) }
    end

    def element_of(buffer) = Check.typed(buffer, Buffer).element
    def size_of(buffer) = Check.typed(buffer, Buffer).size
    def inspect_summary = [device.name, *properties.names].join(", ")
  end

  # The queues that live on a device, by their addresses, which is all that a driver tells of the default one.
  DEVICE_QUEUES = ObjectSpace::WeakMap.new
  private_constant :DEVICE_QUEUES
end
