# frozen_string_literal: true

require "test_helper"
require "support/pictures"

# Random regions and pitches against plain Ruby. Host data is exactly as large as each transfer needs.
class ImageRegionsTest < ClverbsTest
  include Pictures

  EXTENTS.each do |kind, extent|
    define_method("test_any_region_of_an_#{kind}_is_read_with_any_pitches") do
      image, data = picture(kind)

      each_case(kind) do |origin, region, host, (row_pitch, slice_pitch)|
        target = random.bytes(host.reach(region))
        expected = host.put(target, region, box_in(kind, origin).take(data, region))
        options = { origin:, region:, row_pitch:, slice_pitch:, blocking: true }
        queue.enqueue_read_image(image, target, options)

        assert_equal expected, target, options.inspect
        assert_raises(OpenCL::Error::INVALID_VALUE) { queue.enqueue_read_image(image, target.chop, options) }
      end
    end

    define_method("test_any_region_of_an_#{kind}_is_written_with_any_pitches") do
      image, expected = picture(kind)

      each_case(kind) do |origin, region, host, (input_row_pitch, input_slice_pitch)|
        source = random.bytes(host.reach(region))
        expected = box_in(kind, origin).put(expected, region, host.take(source, region))
        options = { origin:, region:, input_row_pitch:, input_slice_pitch: }
        queue.enqueue_write_image(image, source, options)

        assert_equal expected, image.read, options.inspect
        assert_raises(OpenCL::Error::INVALID_VALUE) { queue.enqueue_write_image(image, source.chop, options) }
      end
    end

    define_method("test_a_region_of_an_#{kind}_is_accepted_exactly_when_it_fits") do
      image, = picture(kind)

      each_case(kind) do |origin, region|
        axis = random.rand(3)
        region[axis] = extent[axis] - origin[axis]
        assert_equal bytes_in(region), image.read(origin:, region:).bytesize
        region[axis] += 1
        assert_raises(OpenCL::Error::INVALID_VALUE, [origin, region].inspect) { image.read(origin:, region:) }
      end
    end
  end

  private

  def each_case(kind)
    rounds(20).times do
      origin = EXTENTS[kind].map { |length| random.rand(length) }
      region = EXTENTS[kind].zip(origin).map { |length, start| random.rand(1..(length - start)) }
      row = (region[0] + random.rand(3)) * PIXEL
      slice = row * (region[1] + random.rand(3))
      pitches = [row, { image1d_array: row, image2d_array: slice, image3d: slice }.fetch(kind, 0)]
      yield origin, region, Box.new([0, 0, 0], row, slice, PIXEL), pitches
    end
  end
end
