# frozen_string_literal: true

module OpenCL
  # Commands on images. Origins and regions are in pixels, and a region is by default all the rest of the image.
  class CommandQueue
    # Copies pixels into host data, which the pitches describe.
    def enqueue_read_image(image, data, options = nil)
      options = Options.check(options, %i[blocking blocking_read origin region row_pitch slice_pitch event_wait_list])
      host = HostData.target(data, Check.typed(image, Image).element)
      transfer_image(true, image, [host, Options.sizes_at(options, :row_pitch, :slice_pitch)], options, :blocking_read)
    end

    # Copies pixels from host data, or from an Array of channel values that may be nested.
    def enqueue_write_image(image, data, options = nil)
      known = %i[blocking blocking_write origin region input_row_pitch input_slice_pitch event_wait_list]
      options = Options.check(options, known)
      element = Check.typed(image, Image).element
      host = HostData.source(data.is_a?(Array) && data.first.is_a?(Array) ? data.flatten : data, element)
      pitches = Options.sizes_at(options, :input_row_pitch, :input_slice_pitch)
      transfer_image(false, image, [host, pitches], options, :blocking_write)
    end

    # Copies pixels between images of one format.
    def enqueue_copy_image(source, target, options = nil)
      options = Options.check(options, %i[src_origin dst_origin region event_wait_list])
      from, source_region = Pixels.area(source, options, :src_origin)
      to, target_region = Pixels.area(target, options, :dst_origin)
      region = source_region.zip(target_region).map(&:min)
      native_copy_image([source, from], [target, to], region, Options.timing(options))
    end

    # Copies pixels, tightly packed, to `dst_offset:` bytes into the buffer.
    def enqueue_copy_image_to_buffer(image, buffer, options = nil)
      copy_image_and_buffer(true, image, buffer, options, %i[src_origin dst_offset])
    end

    # Copies tightly packed pixels from `src_offset:` bytes into the buffer.
    def enqueue_copy_buffer_to_image(buffer, image, options = nil)
      copy_image_and_buffer(false, image, buffer, options, %i[dst_origin src_offset])
    end

    # Fills with a colour: a Float4, an Int4 or a UInt4, as the format needs, or four numbers, or packed data.
    def enqueue_fill_image(image, color, options = nil)
      options = Options.check(options, %i[origin region event_wait_list])
      origin, region = Pixels.area(image, options, :origin)
      pattern = HostData.value(color, Pixels.color(image.format))
      native_fill_image([image, origin], region, pattern, Options.timing(options))
    end

    # Lets the host reach pixels. Returns the event, the mapped memory, and its row and slice pitches.
    def enqueue_map_image(image, map_flags, options = nil)
      options = Options.check(options, %i[blocking blocking_map origin region event_wait_list])
      origin, region = Pixels.area(image, options, :origin)
      timing = Options.timing(options, :blocking_map)
      event, memory, *pitches = native_map_image([image, origin], region, Options.flags(map_flags), timing)
      [event, MappedMemory.new(memory, image.element), *pitches]
    end

    private

    def transfer_image(reading, image, host, options, blocking)
      origin, region = Pixels.area(image, options, :origin)
      timing = Options.timing(options, blocking)
      HostData.lend_to(self, host.first) { native_transfer_image(reading, [image, origin], host, region, timing) }
    end

    def copy_image_and_buffer(reading, image, buffer, options, (corner, start))
      options = Options.check(options, [corner, start, :region, :event_wait_list])
      origin, region = Pixels.area(image, options, corner)
      place = [Check.typed(buffer, Buffer), Options.size_at(options, start)]
      native_copy_image_and_buffer(reading, [image, origin], place, region, Options.timing(options))
    end
  end
end
