# frozen_string_literal: true

module OpenCL
  # A run of bytes on the device, which may know the type of its elements. `to_a`, `read` and `write` block, and come
  # after all work already enqueued on the buffer, on whichever queue.
  class Buffer
    # The ElementType, or nil for an untyped buffer.
    def element = native_element

    # The `type:` that it was made with, such as `:float`.
    def element_type = element&.name

    # The number of elements; of bytes, if it is untyped.
    def count = size / (element&.size || 1)

    # The same memory, seen as elements of another type.
    def as(type) = native_retype(ElementType[type])

    # Every element as a number, or for a vector type as an Array. An untyped buffer gives its bytes.
    def to_a = (element || ElementType[:uchar]).unpack(read)

    # `size:` bytes from `offset:`, as a new binary String or `into:` other host data.
    def read(options = nil)
      options = Options.check(options, %i[offset size into])
      offset = Options.size_at(options, :offset)
      length = Options.rest(options, size, offset)
      HostData.check_element(options[:into], element)
      # A size beyond the buffer is refused below, without first being allocated.
      target = options[:into] || HostData.blank([length, size].min)
      native_idle_queue.enqueue_read_buffer(self, target, offset:, size: length, blocking: true)
      target
    end

    # Copies all of `data` to `offset:`.
    def write(data, options = nil)
      offset = Options.check(options, %i[offset])[:offset]
      HostData.check_element(data, element)
      source = HostData.source(data, element)
      native_idle_queue.enqueue_write_buffer(self, source, offset:, size: HostData.size_of(source), blocking: true)
      self
    end

    # Yields `size:` bytes from `offset:` as a view, for :read, :write or :read_write, and unmaps them afterwards.
    def map(access = :read_write, options = nil, &) = map_for(access, options, %i[offset size], :enqueue_map_buffer, &)

    # A buffer that shows a BufferRegion of this one. The only `type` is `BUFFER_CREATE_TYPE_REGION`.
    def create_sub_buffer(type, region, options = nil)
      if type != BUFFER_CREATE_TYPE_REGION
        raise Error.for(INVALID_VALUE, "#{type.inspect} is not BUFFER_CREATE_TYPE_REGION")
      end

      range = Options.sizes_at(Check.typed(region, BufferRegion).to_h, :origin, :size)
      native_sub_buffer(Options.flags(Options.check(options, %i[flags])[:flags]), *range)
    end

    # Waits for all work already enqueued on the buffer.
    def wait
      native_idle_queue
      self
    end

    # Sets every element to `value`.
    def fill(value)
      pattern = HostData.value(value, element)
      whole = !pattern.empty? && (size % pattern.bytesize).zero?
      raise Error.for(INVALID_VALUE, "values of #{pattern.bytesize} bytes cannot fill #{size} bytes") unless whole
      return write(pattern * (size / pattern.bytesize)) if platform.version_number < 1.2

      native_idle_queue.enqueue_fill_buffer(self, pattern).wait
      self
    end

    private

    def inspect_summary = element ? "#{count} x #{element}, #{super}" : super
  end
end
