# frozen_string_literal: true

require "test_helper"
require "support/pictures"

class ImageTest < ClverbsTest
  include Pictures

  COPY = OpenCL::Mem::COPY_HOST_PTR

  def test_it_is_zeroed_normalised_rgba_by_default
    image = OpenCL.image(width: 3, height: 2)

    assert_instance_of OpenCL::Image, image
    assert_equal [0] * 24, image.to_a
    assert_equal [OpenCL::ChannelOrder::RGBA, OpenCL::ChannelType::UNORM_INT8],
                 [image.format.channel_order.to_i, image.format.channel_data_type.to_i]
  end

  def test_its_sizes_choose_its_kind
    images = [{ width: 4 }, { width: 4, height: 3 }, { width: 4, height: 3, depth: 2 }].map { context.image(**_1) }

    assert_equal [OpenCL::Mem::IMAGE1D, OpenCL::Mem::IMAGE2D, OpenCL::Mem::IMAGE3D], images.map { _1.type.to_i }
    assert_equal([[4, 0, 0], [4, 3, 0], [4, 3, 2]], images.map { |image| [image.width, image.height, image.depth] })
  end

  def test_it_takes_nested_arrays_flat_arrays_and_packed_data
    rows = [[[1, 2, 3, 4], [5, 6, 7, 8]], [[9, 10, 11, 12], [13, 14, 15, 255]]]

    [rows, rows.flatten, rows.flatten.pack("C*")].each do |data|
      assert_equal rows.flatten, OpenCL.image(data, width: 2, height: 2).to_a
    end
  end

  def test_each_channel_type_stores_its_own_kind_of_number
    {
      unorm_int8: :uchar, unorm_int16: :ushort, signed_int8: :char, signed_int16: :short, signed_int32: :int,
      unsigned_int8: :uchar, unsigned_int16: :ushort, unsigned_int32: :uint, half_float: :half, float: :float
    }.each do |type, name|
      scalar = Types::SCALARS.find { |candidate| candidate.name == name }
      values = scalar.samples(8, random)
      image = OpenCL.image(values, width: 2, height: 1, type:)

      assert_equal [values, 4 * scalar.bytes], [image.to_a, image.element_size], type
      assert_bytes scalar.pack(values), image.read
    end
  end

  def test_a_single_channel_image_has_one_value_to_a_pixel
    formats = context.supported_image_formats(OpenCL::Mem::IMAGE2D).map { _1.channel_order.to_i }
    skip "#{device.name} has no single-channel images" unless formats.include?(OpenCL::ChannelOrder::R)
    image = OpenCL.image([[1, 2], [3, 4]], width: 2, height: 2, order: :r, type: :float)

    assert_equal [[1.0, 2.0, 3.0, 4.0], 4], [image.to_a, image.pixel_size]
  end

  def test_a_misspelt_order_or_type_gets_a_suggestion
    assert_error(ArgumentError, "rgbaa", "rgba") { OpenCL.image(width: 1, order: :rgbaa) }
    assert_error(ArgumentError, "flaot", "float") { OpenCL.image(width: 1, type: :flaot) }
  end

  def test_a_part_is_written_and_read_with_short_origins_and_regions
    image = OpenCL.image(width: 2, height: 2)
    image.write([1, 2, 3, 4], origin: [1, 0], region: [1, 1])
    image.write("abcd", origin: [1, 1])

    assert_equal "\1\2\3\4abcd", image.read(origin: [1], region: [1, 2])
    assert_equal blank(8), image.read(region: [1, 2])
  end

  def test_map_yields_the_pitches_and_returns_the_blocks_value
    image, before = picture(:image3d)
    origin, region = inner_part(:image3d)
    seen = image.map(:read, origin:, region:) do |view, *pitches|
      mapped_box(:image3d, *pitches).take(view.read, region)
    end

    assert_bytes box_in(:image3d, origin).take(before, region), seen
  end

  def test_what_is_written_to_a_map_reaches_the_image
    image = OpenCL.image(width: 2, height: 2)
    image.map(:read_write) { |view, row_pitch| view.write("abcd", offset: row_pitch + 4) }

    assert_equal "#{blank(12)}abcd", image.read
  end

  def test_the_constructors_for_each_dimension_take_host_data
    { "1d" => [6], "2d" => [3, 2], "3d" => [3, 2, 2] }.each do |dimension, sizes|
      data = noise(sizes)

      [dimension, dimension.upcase].each do |suffix|
        image = context.public_send("create_image_#{suffix}", byte_format, *sizes, flags: COPY, host_ptr: data)
        assert_bytes data, image.read
      end
    end
  end

  def test_initial_data_may_have_pitches
    skip "Oclgrind ignores the pitches of an image's initial data" if oclgrind?
    box = Box.new([0, 0, 0], 16, 48, PIXEL)
    data = random.bytes(96)
    flat = context.create_image_2d(byte_format, 3, 2, flags: COPY, host_ptr: data, row_pitch: 16)
    solid = context.create_image_3d(byte_format, 3, 2, 2, flags: COPY, host_ptr: data, row_pitch: 16, slice_pitch: 48)

    assert_bytes box.take(data, [3, 2, 1]), flat.read
    assert_bytes box.take(data, [3, 2, 2]), solid.read
  end

  def test_it_may_live_in_host_memory
    host = blank(16)
    image = context.create_image_2d(byte_format, 2, 2, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: host)
    queue.enqueue_fill_image(image, [97, 98, 99, 100])

    image.map(:read) { assert_equal "abcd" * 4, host }
  end

  def test_a_buffer_image_shares_its_buffers_bytes
    buffer = zeros(28, :uchar)
    image = context.create_image(byte_format, description(:image1d_buffer, buffer))
    data = random.bytes(28)
    buffer.write(data)

    assert_bytes data, image.read
    assert_equal buffer, image.buffer
    assert_nil picture(:image2d).first.buffer
  end

  def test_its_description_reads_back
    desc = picture(:image2d_array).first.desc

    assert_equal [OpenCL::Mem::IMAGE2D_ARRAY, 7, 5, 3],
                 [desc.image_type.to_i, desc.image_width, desc.image_height, desc.image_array_size]
  end

  def test_the_supported_formats_include_one_that_the_specification_requires
    formats = context.supported_image_formats(OpenCL::Mem::IMAGE2D, flags: OpenCL::Mem::READ_ONLY)

    assert_includes formats.map { |format| [format.channel_order.to_i, format.channel_data_type.to_i] },
                    [OpenCL::ChannelOrder::RGBA, OpenCL::ChannelType::FLOAT]
  end
end
