# frozen_string_literal: true

# Ruby blocks as commands.
module OpenCL
  # Ruby blocks as commands.
  class CommandQueue
    # Runs the block in its turn, on a Ruby thread. It gets a view of the `args:`, packed one after another, and then
    # a view of each buffer. A buffer is among the `args:`, or `mem_list:` maps it to the index of a placeholder
    # there; either way, its address takes that place.
    def enqueue_native_kernel(options = nil, &block)
      raise ArgumentError, "a native kernel needs a block" unless block

      options = Options.check(options, %i[args mem_list event_wait_list])
      bytes, places = pack_native([options[:args]].flatten.compact, options[:mem_list] || {})
      handler = native_kernel_handler(block, places.map { |buffer, _| buffer.element })
      Dispatcher.register(handler) { |token| native_run_native(bytes, places, token, Options.timing(options)) }
    end

    private

    # The packed arguments, and each buffer with its offset in them.
    def pack_native(arguments, mem_list)
      parts = arguments.map { |value| value.is_a?(Mem) ? [0].pack("J") : HostData.value(value, nil) }
      indexes = arguments.each_with_index.select { |value, _| value.is_a?(Mem) } | mem_list.to_a
      [parts.join.b, indexes.map { |buffer, index| place_among(parts, buffer, index) }.sort_by(&:last)]
    end

    def place_among(parts, buffer, index)
      raise ArgumentError, "mem_list: there is no argument #{index.inspect}" unless (0...parts.size).cover?(index)

      [Check.typed(buffer, Buffer), parts.first(index).sum(&:bytesize)]
    end

    def native_kernel_handler(block, elements)
      lambda do |call|
        block.call(*call.regions.zip([nil, *elements]).map { |region, element| MappedMemory.new(region, element) })
      ensure
        call.finish
      end
    end
  end
end
