# frozen_string_literal: true

require "zlib"
require_relative "files_case"

# PNG images, beside PyPNG.
class NDArrayPicturesTest < NDArrayFilesCase
  # Matplotlib's viridis, at 0, a half and 1.
  VIOLET = [68, 1, 84, 255].freeze
  TEAL = [33, 145, 140, 255].freeze
  YELLOW = [253, 231, 37, 255].freeze
  CLEAR = [0, 0, 0, 0].freeze

  def test_levels_are_saved_as_they_are
    images = %i[uchar ushort].product([[], [1], [2], [3], [4]]).map { |type, channels| noise(type, 3, 5, *channels) }
    expected = images.map { [_1.element_type == :uchar ? 8 : 16, _1.shape[2] || 1, _1.reshape(3, -1).to_a] }

    assert_equal expected, as_read(*images)
  end

  def test_other_types_become_levels_of_eight_bits
    reals = floats([[[0, 0.5, 1], [-3, 1.5, NAN], [INFINITY, -INFINITY, 0.1]]])

    assert_equal [[8, 1, [[0, 255]]], [8, 3, [[0, 17, 255]]], [8, 3, [[0, 128, 255, 0, 255, 0, 255, 0, 26]]]],
                 as_read(array([[0, 1]], :bool), array([[[0, 17, 255]]], :long), reals)
  end

  def test_reals_that_were_meant_to_reach_255_are_refused
    assert_match(/not up to 200/, assert_raises(RangeError) { as_read(floats([[[0, 200, 1]]])) }.message)
  end

  def test_a_matrix_is_mapped_from_its_least_finite_value_to_its_greatest
    matrices = {
      floats([[-2, 1, 4, NAN, INFINITY, -INFINITY]]) => [VIOLET, TEAL, YELLOW, CLEAR, YELLOW, VIOLET],
      array([[-60_000, 0, 60_000]], :half) => [VIOLET, TEAL, YELLOW],
      floats([[-3e38, 0, 3e38]]) => [VIOLET, TEAL, YELLOW],
      array([[-(2**62), 0, 2**62]], :long) => [VIOLET, TEAL, YELLOW],
      floats([[5, 5, INFINITY]]) => [VIOLET, VIOLET, YELLOW],
      floats([[NAN, -INFINITY, NAN]]) => [CLEAR, VIOLET, CLEAR]
    }

    matrices.values.zip(as_read(*matrices.keys)) do |colours, (_depth, _channels, rows)|
      assert_equal colours.size * 4, rows.first.size
      colours.flatten.zip(rows.first) { |expected, actual| assert_in_delta expected, actual, 2, rows.inspect }
    end
  end

  def test_what_is_no_picture_is_refused
    [[3], [2, 2, 5], [0, 3], [1, 1, 1, 1], []].each do |shape|
      assert_error(OpenCL::ShapeError, shape.inspect) { NDArray.zeros(shape).save(path("a.png")) }
    end
    assert_error(RangeError, "-1 to 256") { array([[[-1, 0, 256]]]).save(path("a.png")) }
    assert_error(TypeError, "abs") { noise(:complex_float, 2, 2).save(path("a.png")) }
    assert_empty Dir.children(@folder)
  end

  def test_every_kind_of_png_loads
    expected = readers(<<~PYTHON)
      found, random = {}, np.random.default_rng(1)
      def write(samples, pixels, **options):
          for interlace in False, True:
              with open(f"{len(found)}.png", "wb") as file:
                  png.Writer(11, 9, interlace=interlace, **options).write(file, samples.reshape(9, -1).tolist())
              found[file.name] = describe(pixels)

      for bitdepth in 1, 2, 4, 8:
          places = random.integers(0, 2**bitdepth, (9, 11))
          grey = (places * 255 // (2**bitdepth - 1)).astype("u1")
          write(places, grey, bitdepth=bitdepth, greyscale=True)
          alpha = ((places != 1) * 255).astype("u1")
          write(places, np.dstack([grey, alpha]), bitdepth=bitdepth, greyscale=True, transparent=1)
          for channels in 3, 4:
              palette = random.integers(0, 256, (2**bitdepth, channels), "u1")
              write(places, palette[places], bitdepth=bitdepth, palette=palette.tolist())
      for bitdepth in 8, 16:
          for channels in 1, 2, 3, 4:
              samples = random.integers(0, 2**bitdepth, (9, 11, channels), f"u{bitdepth // 8}")
              write(samples, samples.squeeze(), bitdepth=bitdepth, greyscale=channels < 3, alpha=channels % 2 == 0)
      report(found)
    PYTHON

    assert_equal 48, expected.size
    expected.each { |name, description| assert_equal description, describe(load_file(name)), name }
  end

  def test_rows_may_straddle_the_pieces_of_a_large_picture
    image = noise(:ushort, 701, 1001, 3)
    image.save(path("large.png"))
    readers(<<~PYTHON)
      width, height, rows, info = png.Reader("large.png").read()
      with open("interlaced.png", "wb") as file:
          png.Writer(width, height, greyscale=False, bitdepth=16, interlace=True, compression=0).write(file, rows)
    PYTHON

    %w[large.png interlaced.png].each { |name| assert_bytes image.to_binary, load_file(name).to_binary }
  end

  def test_a_picture_past_the_limit_larger_than_its_file_or_damaged_is_refused
    { png(32_768, 32_769) => "limit of 1 GiB", png(20_000, 20_000) => "more than it holds",
      png((2**31) - 1, 1) => "limit", png(1, 1, 3, "PLTEabcd") => "palette",
      "\xFF\xD8\xFF\xE0\0\x10JFIF\0" => "no PNG" }.each do |bytes, mention|
      write("bomb.png", bytes)
      assert_refused "bomb.png", mention
    end
  end

  private

  # The depth, the channels and the rows that PyPNG finds in each array's file.
  def as_read(*arrays)
    arrays.each_with_index { |array, index| array.save(path("#{index}.png")) }
    readers(<<~PYTHON)
      images = [png.Reader(f"{index}.png").asDirect() for index in range(#{arrays.size})]
      report([[info["bitdepth"], info["planes"], [list(row) for row in rows]] for _, _, rows, info in images])
    PYTHON
  end

  # An image, grey by default, which has next to none of its pixels.
  def png(width, height, colour = 0, *more)
    chunks = ["IHDR".b + [width, height, 8, colour, 0, 0, 0].pack("N2C5"), *more,
              "IDAT".b + Zlib.deflate("\0" * 99), "IEND"]
    "\x89PNG\r\n\x1A\n".b + chunks.map { [_1.bytesize - 4, _1, Zlib.crc32(_1)].pack("Na*N") }.join
  end
end
