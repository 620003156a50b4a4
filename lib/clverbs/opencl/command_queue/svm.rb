# frozen_string_literal: true

module OpenCL
  # Commands on shared virtual memory.
  class CommandQueue
    # Copies `size:` bytes, by default as many as both sides have. Either may be SVM or other host data.
    def enqueue_svm_memcpy(target, source, options = nil)
      options = Options.check(options, %i[blocking blocking_copy size event_wait_list])
      sides = HostData.target(target), HostData.source(source, HostData.element_of(target))
      size = Options.size_at(options, :size, nil)
      HostData.lend_to(self, sides.first) { native_copy_svm(*sides, size, Options.timing(options, :blocking_copy)) }
    end

    # Repeats a typed value or packed data over `size:` bytes, or over all.
    def enqueue_svm_memfill(pointer, pattern, options = nil)
      options = Options.check(options, %i[size pattern_size event_wait_list])
      pattern = HostData.value(pattern, nil, Options.size_at(options, :pattern_size, nil))
      native_fill_svm(SVM.region_of(pointer, options[:size]), pattern, Options.timing(options))
    end
    alias enqueue_svm_mem_fill enqueue_svm_memfill

    # Lets the host reach `size:` bytes, or all, until they are unmapped.
    def enqueue_svm_map(pointer, map_flags, options = nil)
      options = Options.check(options, %i[blocking blocking_map size event_wait_list])
      region = SVM.region_of(pointer, options[:size])
      native_map_svm(region, Options.flags(map_flags), Options.timing(options, :blocking_map))
    end

    # Gives mapped memory back to the devices.
    def enqueue_svm_unmap(pointer, options = nil)
      native_unmap_svm(SVM.region_of(pointer), Options.timing(Options.check(options, %i[event_wait_list])))
    end

    # Moves SVM to the queue's device, or as the `flags:` say. A size of zero among the `sizes:` stands for all.
    def enqueue_svm_migrate_mem(pointers, options = nil)
      options = Options.check(options, %i[sizes flags event_wait_list])
      ranges = [pointers].flatten.zip(Array(options[:sizes]))
      regions = ranges.map { |pointer, size| SVM.region_of(pointer, size&.nonzero?) }
      native_migrate_svm(regions, Options.flags(options[:flags]), Options.timing(options))
    end

    # Frees the memory after the commands before this one. With a block, leaves that to it, and calls it then as
    # `|queue, count, pointers, user_data|`.
    def enqueue_svm_free(pointers, options = nil, &block)
      options = Options.check(options, %i[user_data event_wait_list])
      pointers = [pointers].flatten
      event = native_mark_svm_free(pointers.map { |pointer| SVM.region_of(pointer) }, Options.timing(options))
      return event.set_callback { block.call(self, pointers.size, pointers, options[:user_data]) } if block

      pointers.each { |pointer| context.svm_free(pointer) }
      event
    end
  end
end
