# frozen_string_literal: true

module OpenCL
  # Commands on rectangles of a buffer. A region's width is in bytes. Each side has an origin and two pitches, whose
  # options start with `src_` and `dst_`, or with `buffer_` and `host_`.
  class CommandQueue
    # Copies a rectangle into host data. The region is its width in bytes, its rows and its slices.
    def enqueue_read_buffer_rect(buffer, data, region, options = nil)
      transfer_rectangle(true, buffer, HostData.target(data, element_of(buffer)), region, options)
    end

    # Copies a rectangle from host data. See #enqueue_read_buffer_rect.
    def enqueue_write_buffer_rect(buffer, data, region, options = nil)
      transfer_rectangle(false, buffer, HostData.source(data, element_of(buffer)), region, options)
    end

    # Copies a rectangle between buffers. See #enqueue_read_buffer_rect.
    def enqueue_copy_buffer_rect(source, target, region, options = nil)
      options = Options.check(options, [*side_options("src"), *side_options("dst"), :event_wait_list])
      from = [Check.typed(source, Buffer), *side(options, "src")]
      to = [Check.typed(target, Buffer), *side(options, "dst")]
      native_copy_rectangle(from, to, Options.triple(region, :region, 1), Options.timing(options))
    end

    private

    def transfer_rectangle(reading, buffer, host, region, options)
      blocking, device_end, host_end = reading ? [:blocking_read, "src", "dst"] : [:blocking_write, "dst", "src"]
      known = %w[src dst buffer host].flat_map { |prefix| side_options(prefix) }
      options = Options.check(options, [*known, :blocking, blocking, :event_wait_list])
      sides = [buffer, *side(options, device_end, "buffer")], [host, *side(options, host_end, "host")]
      region = Options.triple(region, :region, 1)
      timing = Options.timing(options, blocking)
      HostData.lend_to(self, host) { native_transfer_rectangle(reading, *sides, region, timing) }
    end

    def side_options(prefix) = [:"#{prefix}_origin", :"#{prefix}_row_pitch", :"#{prefix}_slice_pitch"]

    # A side's origin and pitches, each from the first of its names that is set.
    def side(options, *prefixes)
      origin, *pitches = prefixes.map { |prefix| side_options(prefix) }.transpose.map do |names|
        names.find { |name| options[name] } || names.first
      end
      [Options.triple(options[origin], origin, 0), Options.sizes_at(options, *pitches)]
    end
  end
end
