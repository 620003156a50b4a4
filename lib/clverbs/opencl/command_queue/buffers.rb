# frozen_string_literal: true

module OpenCL
  # Commands on buffers, other than reading and writing them.
  class CommandQueue
    # Copies `size:` bytes, by default as many as both buffers have after their offsets.
    def enqueue_copy_buffer(source, target, options = nil)
      options = Options.check(options, %i[src_offset dst_offset size event_wait_list])
      from = Options.size_at(options, :src_offset)
      to = Options.size_at(options, :dst_offset)
      size = [Options.rest(options, size_of(source), from), Options.rest(options, size_of(target), to)].min
      native_copy([source, from], [target, to], size, Options.timing(options))
    end

    # Repeats a pattern: a typed value, packed data or, for a typed buffer, a plain number or Array.
    def enqueue_fill_buffer(buffer, pattern, options = nil)
      options = Options.check(options, %i[offset size pattern_size event_wait_list])
      pattern = HostData.value(pattern, element_of(buffer), Options.size_at(options, :pattern_size, nil))
      offset = Options.size_at(options, :offset)
      size = Options.rest(options, size_of(buffer), offset)
      size -= size % pattern.bytesize unless options[:size] || pattern.empty?
      native_fill([buffer, offset], size, pattern, Options.timing(options))
    end

    # Lets the host reach the buffer's bytes until they are unmapped. Returns the event and the mapped memory.
    def enqueue_map_buffer(buffer, map_flags, options = nil)
      options = Options.check(options, %i[blocking blocking_map offset size event_wait_list])
      offset = Options.size_at(options, :offset)
      size = Options.rest(options, size_of(buffer), offset)
      timing = Options.timing(options, :blocking_map)
      event, memory = native_map_buffer([buffer, offset], size, Options.flags(map_flags), timing)
      [event, MappedMemory.new(memory, buffer.element)]
    end

    # Gives mapped memory back. From this call on, it raises when it is used.
    def enqueue_unmap_mem_object(memory, mapped, options = nil)
      region = Mapping.find(mapped).region
      native_unmap(memory, region, Options.timing(Options.check(options, %i[event_wait_list])))
    end

    # Moves memory objects to the queue's device or, as the `flags:` say, to the host.
    def enqueue_migrate_mem_objects(objects, options = nil)
      options = Options.check(options, %i[flags event_wait_list])
      native_migrate(objects, Options.flags(options[:flags]), Options.timing(options))
    end
  end
end
