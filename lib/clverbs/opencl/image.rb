# frozen_string_literal: true

module OpenCL
  # Pixels on the device, in one to three dimensions or in layers. Origins and regions are in pixels; `extent` is the
  # whole region. `to_a`, `read`, `write` and `map` block, and come after all work already enqueued on the image.
  class Image
    info_table "image", "IMAGE_", via: :image

    def buffer = associated_memobject
    alias pixel_size element_size

    # Its kind, size and pitches.
    def desc
      layers = platform.version_number < 1.2 ? 0 : array_size
      ImageDesc.new(type, width, height, depth, layers, row_pitch, slice_pitch, 0, 0, buffer)
    end

    # The ElementType that each channel is stored as; a whole pixel's, where channels are packed into bits.
    def element = Pixels.element(format)

    # Every channel of every pixel, as stored, in one flat Array.
    def to_a = element.unpack(read)

    # The pixels of `region:` at `origin:`, or all, as a binary String.
    def read(options = nil)
      options = Options.check(options, %i[origin region])
      size = Pixels.area(self, options, :origin).last.zip(extent).map(&:min).reduce(element_size, :*)
      bytes = HostData.blank(size)
      native_idle_queue.enqueue_read_image(self, bytes, { **options, blocking: true })
      bytes
    end

    # Stores host data, or an Array of channel values that may be nested, in `region:` at `origin:`, or in all.
    def write(data, options = nil)
      native_idle_queue.enqueue_write_image(self, data, { **Options.check(options, %i[origin region]), blocking: true })
      self
    end

    # Yields the pixels of `region:` at `origin:` as a view, with the row and slice pitches. See `Buffer#map`.
    def map(access = :read_write, options = nil, &)
      map_for(access, options, %i[origin region], :enqueue_map_image, &)
    end

    private

    def read_image(row) = row.read(self) { |id| native_query_image(id) }

    def inspect_summary
      "#{format.channel_order}, #{format.channel_data_type}, #{[extent[0], *extent.drop(1) - [1]].join("x")}"
    end
  end
end
