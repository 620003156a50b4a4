# frozen_string_literal: true

require "test_helper"
require "support/pictures"

class ImageTransfersTest < ClverbsTest
  include Pictures

  EXTENTS.each do |kind, extent|
    define_method("test_an_#{kind}_is_written_and_read_whole_by_default") do
      image, = picture(kind)
      data = noise(extent)
      target = blank(data.bytesize)
      events = [queue.enqueue_write_image(image, data), queue.enqueue_read_image(image, target, blocking_read: true)]

      assert_bytes data, target
      assert_equal(%w[WRITE_IMAGE READ_IMAGE], events.map { |event| event.command_type.name })
    end

    define_method("test_a_region_of_an_#{kind}_defaults_to_all_beyond_the_origin") do
      image, data = picture(kind)
      origin, = inner_part(kind)
      rest = extent.zip(origin).map { |length, start| length - start }

      assert_bytes box_in(kind, origin).take(data, rest), image.read(origin:)
    end

    define_method("test_part_of_an_#{kind}_is_copied_to_another") do
      (source, data), (target, before) = Array.new(2) { picture(kind) }
      origin, region = inner_part(kind)
      queue.enqueue_copy_image(source, target, src_origin: origin, region:)

      assert_bytes box_in(kind, [0, 0, 0]).put(before, region, box_in(kind, origin).take(data, region)), target.read
    end

    define_method("test_part_of_an_#{kind}_is_filled") do
      image, before = picture(kind)
      origin, region = inner_part(kind)
      queue.enqueue_fill_image(image, OpenCL::UInt4.new(1, 2, 3, 4), origin:, region:)

      assert_bytes box_in(kind, origin).put(before, region, "\1\2\3\4" * region.reduce(:*)), image.read
    end

    define_method("test_part_of_an_#{kind}_is_copied_to_a_buffer") do
      image, data = picture(kind)
      origin, region = inner_part(kind)
      buffer = zeros(8 + bytes_in(region), :uchar)
      copy = -> { queue.enqueue_copy_image_to_buffer(image, buffer, src_origin: origin, region:, dst_offset: 8) }
      next assert_raises(OpenCL::UnsupportedError, &copy) if kind == :image1d_array && nvidia?

      copy.call

      assert_bytes blank(8) + box_in(kind, origin).take(data, region), buffer.read
    end

    define_method("test_a_buffer_is_copied_to_part_of_an_#{kind}") do
      image, before = picture(kind)
      origin, region = inner_part(kind)
      data = noise(region)
      buffer = OpenCL.buffer(blank(8) + data)
      copy = -> { queue.enqueue_copy_buffer_to_image(buffer, image, src_offset: 8, dst_origin: origin, region:) }
      next assert_raises(OpenCL::UnsupportedError, &copy) if kind == :image1d_array && nvidia?

      copy.call

      assert_bytes box_in(kind, origin).put(before, region, data), image.read
    end

    define_method("test_part_of_an_#{kind}_is_mapped_with_its_pitches") do
      image, before = picture(kind)
      origin, region = inner_part(kind)
      data = noise(region)
      flags = [OpenCL::MAP_READ, OpenCL::MAP_WRITE]
      event, view, *pitches = queue.enqueue_map_image(image, flags, origin:, region:, blocking_map: true)
      box = mapped_box(kind, *pitches)

      assert_equal "MAP_IMAGE", event.command_type.name
      assert_bytes box_in(kind, origin).take(before, region), box.take(view.read, region)
      view.write(box.put(view.read, region, data))
      queue.enqueue_unmap_mem_object(image, view)
      assert_bytes box_in(kind, origin).put(before, region, data), image.read
    end
  end

  def test_the_layers_of_a_1d_array_are_a_slice_pitch_apart_on_the_host
    image, data = picture(:image1d_array)
    extent = EXTENTS[:image1d_array]
    box = Box.new([0, 0, 0], 64, 0, PIXEL)
    target = blank(box.reach(extent))
    queue.enqueue_read_image(image, target, row_pitch: 32, slice_pitch: 64, blocking: true)

    assert_bytes box.put(blank(target.bytesize), extent, data), target
  end

  def test_a_copy_defaults_to_what_fits_both_images
    source, data = picture(:image2d)
    target = OpenCL.image(width: 3, height: 9, type: :unsigned_int8)
    queue.enqueue_copy_image(source, target)

    assert_bytes box_in(:image2d, [0, 0, 0]).take(data, [3, 5, 1]) + blank(3 * 4 * PIXEL), target.read
  end

  def test_a_2d_image_is_copied_to_a_slice_of_a_3d_one
    flat, data = picture(:image2d)
    solid, before = picture(:image3d)
    queue.enqueue_copy_image(flat, solid, dst_origin: [0, 0, 2])

    assert_bytes box_in(:image3d, [0, 0, 2]).put(before, EXTENTS[:image2d], data), solid.read
  end

  def test_a_fill_colour_is_a_vector_packed_bytes_or_an_array
    {
      float: [OpenCL::Float4, "f*", [0.5, -1.0, 2.0, 8.0]],
      signed_int32: [OpenCL::Int4, "l*", [1, -2, 3, -4]],
      unsigned_int32: [OpenCL::UInt4, "L*", [1, 2, 3, (2**32) - 1]]
    }.each do |type, (vector, directive, colour)|
      [vector.new(*colour), colour.pack(directive), colour].each do |form|
        image = OpenCL.image(width: 2, height: 2, type:)
        queue.enqueue_fill_image(image, form)

        assert_equal colour * 4, image.to_a
      end
    end
  end

  def test_a_normalised_image_is_filled_with_floats
    image = OpenCL.image(width: 2, height: 1)
    queue.enqueue_fill_image(image, [1, 0, 0.2, 1])

    assert_equal [255, 0, 51, 255] * 2, image.to_a
  end

  def test_transfers_wait_for_their_events
    image, = picture(:image2d)
    data = noise(EXTENTS[:image2d])
    target = blank(data.bytesize)
    written = queue.enqueue_write_image(image, data, event_wait_list: gate)
    read = queue.enqueue_read_image(image, target, event_wait_list: [written])

    refute_predicate read, :complete?
    open_gate
    read.wait
    assert_bytes data, target
  end
end
