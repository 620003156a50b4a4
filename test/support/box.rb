# frozen_string_literal: true

# Where a three-dimensional box lies in a run of bytes: plain Ruby's answer to rectangular and image transfers.
# Origins and regions count +unit+ bytes along x; pitches count bytes.
Box = Struct.new(:origin, :row_pitch, :slice_pitch, :unit) do
  def self.packed((width, height), origin:, unit: 1) = new(origin, width * unit, width * height * unit, unit)

  # A box for +region+ with random room before it and after each of its rows and slices.
  def self.around(region, random)
    origin = Array.new(3) { random.rand(3) }
    packed(region.zip(origin).map { |length, start| start + length + random.rand(3) }, origin:)
  end

  # The least number of bytes that hold +region+.
  def reach(region) = row_starts(region).last + (region[0] * unit)

  # The region's bytes, with no gaps.
  def take(bytes, region) = row_starts(region).map { |start| bytes.byteslice(start, region[0] * unit) }.join.b

  # A copy of +bytes+ with the gapless +data+ in the region.
  def put(bytes, region, data)
    width = region[0] * unit
    row_starts(region).each_with_index.with_object(bytes.b) do |(start, row), result|
      result[start, width] = data.byteslice(row * width, width)
    end
  end

  def row_starts(region)
    [*0...region[2]].product([*0...region[1]]).map do |z, y|
      ((origin[2] + z) * slice_pitch) + ((origin[1] + y) * row_pitch) + (origin[0] * unit)
    end
  end
end
