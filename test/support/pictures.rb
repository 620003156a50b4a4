# frozen_string_literal: true

require_relative "box"
require_relative "features"

# Small images of every kind, with four unsigned bytes to a pixel.
module Pictures
  include Features

  PIXEL = 4

  # Each kind's size along the three coordinates of an origin or a region.
  EXTENTS = {
    image1d: [7, 1, 1], image1d_buffer: [7, 1, 1], image1d_array: [7, 4, 1],
    image2d: [7, 5, 1], image2d_array: [7, 5, 3], image3d: [7, 5, 3]
  }.freeze

  def setup = need(:images)

  def image_program = Fixtures.program(:images)
  def byte_format = OpenCL::ImageFormat.new(OpenCL::ChannelOrder::RGBA, OpenCL::ChannelType::UNSIGNED_INT8)
  def bytes_in(region) = region.reduce(:*) * PIXEL
  def noise(region) = random.bytes(bytes_in(region))
  def box_in(kind, origin) = Box.packed(EXTENTS.fetch(kind), origin:, unit: PIXEL)

  # An image of that kind, and the random bytes that it holds.
  def picture(kind)
    data = noise(EXTENTS.fetch(kind))
    return [context.create_image(byte_format, description(kind, OpenCL.buffer(data))), data] if kind == :image1d_buffer

    [context.create_image(byte_format, description(kind), flags: OpenCL::Mem::COPY_HOST_PTR, host_ptr: data), data]
  end

  def description(kind, buffer = nil, row_pitch: 0, slice_pitch: 0)
    x, y, z = EXTENTS.fetch(kind)
    sizes = { image1d_array: [0, 0, y], image2d: [y, 0, 0], image2d_array: [y, 0, z], image3d: [y, z, 0] }
    OpenCL::ImageDesc.new(OpenCL::Mem.const_get(kind.upcase), x, *sizes.fetch(kind, [0, 0, 0]), row_pitch, slice_pitch,
                          0, 0, buffer)
  end

  # An origin and a region that keep off the edges wherever the kind has room.
  def inner_part(kind) = EXTENTS.fetch(kind).map { |length| length > 1 ? [1, [length - 2, 2].max] : [0, 1] }.transpose

  # The box that a mapping's pitches describe. The layers of a 1D array are a slice pitch apart.
  def mapped_box(kind, row_pitch, slice_pitch)
    Box.new([0, 0, 0], kind == :image1d_array ? slice_pitch : row_pitch, slice_pitch, PIXEL)
  end
end
