# frozen_string_literal: true

require "test_helper"
require "support/pictures"

class ImageKernelsTest < ClverbsTest
  include Pictures

  Addressing = OpenCL::AddressingMode

  EXTENTS.each do |kind, extent|
    define_method("test_a_kernel_reads_an_#{kind}") do
      image, data = picture(kind)
      out = zeros(extent.reduce(:*), :uchar4)
      image_program["dump_#{kind}"].call(queue, extent, image, out)

      assert_bytes data, out.read
    end
  end

  def test_reading_an_image_comes_after_the_kernel_that_writes_it
    canvas = OpenCL.image(width: 3, height: 2, type: :unsigned_int8, flags: OpenCL::Mem::WRITE_ONLY)
    image_program.paint(queue, [3, 2], canvas, 9)

    assert_equal [0, 1].product([0, 1, 2]).flat_map { |y, x| [x, y, 9, 255] }, canvas.to_a
  end

  def test_a_sampler_is_normalised_clamping_and_nearest_by_default
    sampler = context.create_sampler

    assert_equal [1, Addressing::CLAMP, OpenCL::FilterMode::NEAREST, context],
                 [sampler.normalized_coords, sampler.addressing_mode.to_i, sampler.filter_mode.to_i, sampler.context]
    assert_equal [10, 40, 0], reds_at([0.1, 0.9, 1.2], sampler)
  end

  def test_the_addressing_mode_decides_what_lies_beyond_the_edge
    { Addressing::CLAMP_TO_EDGE => 40, Addressing::REPEAT => 20, Addressing::MIRRORED_REPEAT => 30 }.each do |mode, red|
      assert_equal [red], reds_at([1.375], context.create_sampler(addressing_mode: mode))
    end
  end

  def test_coordinates_may_count_pixels
    [OpenCL::FALSE, false].each do |no|
      sampler = context.create_sampler(normalized_coords: no)

      refute_predicate sampler, :normalized_coords?
      assert_equal [10, 30], reds_at([0.5, 2.5], sampler)
    end
  end

  def test_a_linear_filter_blends_neighbours
    sampler = context.create_sampler(normalized_coords: OpenCL::FALSE, filter_mode: OpenCL::FilterMode::LINEAR,
                                     addressing_mode: Addressing::CLAMP_TO_EDGE)

    [15, 27.5].zip(reds_at([1.0, 2.25], sampler)) { |expected, red| assert_in_delta expected, red, 0.1 }
  end

  private

  def reds_at(places, sampler)
    image = OpenCL.image([10, 20, 30, 40].map { |red| [red, 0, 0, 1] }, width: 4, height: 1, type: :float)
    reds = zeros(places.size, :float)
    image_program.sample(queue, places.size, image, sampler, OpenCL.buffer(places.product([0.5]), type: :float2), reds)
    reds.to_a
  end
end
