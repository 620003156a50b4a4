# frozen_string_literal: true

require "test_helper"
require "support/pictures"

# Promise 1, for images: regions and pitches are checked against both sides.
class ImageBoundsTest < ClverbsTest
  include Pictures
  parallelize_me!

  INVALID = OpenCL::Error::INVALID_VALUE

  isolated "a region that leaves the image is refused by every command" do
    EXTENTS.each do |kind, extent|
      image, data = picture(kind)
      3.times do |axis|
        assert_region_refused image, Array.new(3) { |i| i == axis ? 1 : 0 }, extent
        assert_region_refused image, [0, 0, 0], Array.new(3) { |i| i == axis ? 0 : 1 }
      end
      assert_bytes data, image.read
    end
  end

  isolated "origins and regions that overflow do not wrap into the image" do
    image, data = picture(:image3d)

    [[(2**64) - 1, 2], [2**63, 2**63], [(2**63) - 1, 1], [0, 2**62], [2**62, 1], [-1, 2], [1, -1]].each do |at, length|
      3.times { |axis| assert_region_refused image, [at, 0, 0].rotate(axis), [length, 1, 1].rotate(axis) }
    end
    assert_region_refused image, [0, 0, 0], [2**32, 2**32, 1]
    assert_bytes data, image.read
  end

  isolated "host data that is too small is refused with the numbers" do
    image, = picture(:image2d)

    assert_error(INVALID, 139, 140) { queue.enqueue_read_image(image, blank(139)) }
    assert_error(INVALID, 139, 140) { queue.enqueue_write_image(image, blank(139)) }
    assert_all_raise INVALID, -> { image.write(blank(139)) }, -> { image.write([0] * 139) },
                     -> { queue.enqueue_read_image(image, blank(140), row_pitch: 32) }
  end

  isolated "pitches that are too small or overflow are refused" do
    image, = picture(:image3d)
    host = blank(4096)

    [[24, 0], [28, 112], [2**62, 0], [0, 2**62], [0, (2**63) - 1], [(2**64) - 28, 0], [-28, 0]].each do |row, slice|
      assert_all_raise INVALID, -> { queue.enqueue_read_image(image, host, row_pitch: row, slice_pitch: slice) },
                       -> { queue.enqueue_write_image(image, host, input_row_pitch: row, input_slice_pitch: slice) }
    end
  end

  isolated "either pitch of a 1D array counts towards the host data" do
    image, = picture(:image1d_array)

    assert_all_raise INVALID, -> { queue.enqueue_read_image(image, blank(112), slice_pitch: MIB) },
                     -> { queue.enqueue_read_image(image, blank(112), row_pitch: MIB) },
                     -> { queue.enqueue_read_image(image, blank(112), row_pitch: MIB, slice_pitch: 28) }
  end

  isolated "a buffer that is too small for the region is refused" do
    image, = picture(:image2d)

    [[139, 0], [140, 4], [140, (2**63) - 4], [140, (2**64) - 4]].each do |size, offset|
      buffer = zeros(size, :uchar)
      assert_all_raise INVALID, -> { queue.enqueue_copy_image_to_buffer(image, buffer, dst_offset: offset) },
                       -> { queue.enqueue_copy_buffer_to_image(buffer, image, src_offset: offset) }
    end
  end

  isolated "initial data that is too small is refused" do
    [OpenCL::Mem::COPY_HOST_PTR, OpenCL::Mem::USE_HOST_PTR].each do |flags|
      EXTENTS.except(:image1d_buffer).each do |kind, extent|
        host_ptr = blank(bytes_in(extent) - 1)
        assert_raises(INVALID, kind) { context.create_image(byte_format, description(kind), flags:, host_ptr:) }
      end
      options = { flags:, host_ptr: blank(64) }
      assert_all_raise INVALID, -> { context.create_image_2d(byte_format, 2, 2, row_pitch: MIB, **options) },
                       -> { context.create_image_2d(byte_format, 2, 5, row_pitch: 2**62, **options) },
                       -> { context.create_image_3d(byte_format, 2, 2, 2, slice_pitch: MIB, **options) }
    end
    assert_raises(INVALID) { OpenCL.image([1, 2, 3], width: 1) }
  end

  isolated "an image cannot be larger than its buffer or the device allows" do
    assert_all_raise OpenCL::Error, -> { context.create_image(byte_format, description(:image1d_buffer, zeros(6))) },
                     -> { context.create_image(byte_format, description(:image1d_buffer)) },
                     -> { OpenCL.image(width: 0) }, -> { OpenCL.image(width: device.image2d_max_width + 1, height: 1) },
                     -> { OpenCL.image(width: 2**32, height: 2**32) }
  end

  isolated "a fill colour is four whole channels" do
    image, data = picture(:image2d)

    ["abcd", OpenCL::UInt2.new(1, 2), [1, 2, 3, 4, 5], nil].each do |colour|
      assert_raises(INVALID, TypeError, ArgumentError) { queue.enqueue_fill_image(image, colour) }
    end
    assert_bytes data, image.read
  end

  isolated "images of different formats are not copied" do
    wide = OpenCL.image(width: 7, height: 5, type: :float)

    assert_raises(OpenCL::Error::IMAGE_FORMAT_MISMATCH) { queue.enqueue_copy_image(wide, picture(:image2d).first) }
  end

  isolated "a mapping ends with the last pixel of its region" do
    image, = picture(:image2d)

    image.map(:read, origin: [5, 3], region: [2, 2]) do |view, row_pitch|
      assert_equal row_pitch + (2 * PIXEL), view.size
    end
  end

  private

  def assert_region_refused(image, origin, region)
    @room ||= [blank(4096), zeros(4096, :uchar), OpenCL.image(width: 9, height: 9, depth: 9, type: :unsigned_int8)]
    host, buffer, large = @room
    assert_all_raise INVALID,
                     -> { image.read(origin:, region:) },
                     -> { image.write(host, origin:, region:) },
                     -> { image.map(:read, origin:, region:) { flunk } },
                     -> { queue.enqueue_read_image(image, host, origin:, region:) },
                     -> { queue.enqueue_write_image(image, host, origin:, region:) },
                     -> { queue.enqueue_fill_image(image, [1, 2, 3, 4], origin:, region:) },
                     -> { queue.enqueue_map_image(image, OpenCL::MAP_READ, origin:, region:) },
                     -> { queue.enqueue_copy_image(image, large, src_origin: origin, region:) },
                     -> { queue.enqueue_copy_image(large, image, dst_origin: origin, region:) },
                     -> { queue.enqueue_copy_image_to_buffer(image, buffer, src_origin: origin, region:) },
                     -> { queue.enqueue_copy_buffer_to_image(buffer, image, dst_origin: origin, region:) }
  end
end
