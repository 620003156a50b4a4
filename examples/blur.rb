# frozen_string_literal: true

# Draws a picture, blurs it with an image and a sampler, and writes the two side by side as a PNG:
#
#   ruby examples/blur.rb [path]

require "clverbs"
require "tmpdir"

SIZE = 128
WEIGHTS = [1, 8, 28, 56, 70, 56, 28, 8, 1].map { |weight| weight / 256.0 }.freeze
RADIUS = WEIGHTS.size / 2

# A Gaussian blur is one pass along the rows and one along the columns. The sampler deals with the edges.
program = OpenCL.build(<<~CL, options: "-D RADIUS=#{RADIUS}")
  kernel void blur(read_only image2d_t from, write_only image2d_t to, sampler_t edges,
                   constant float *weights, int2 step) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int i = -RADIUS; i <= RADIUS; i++) sum += weights[i + RADIUS] * read_imagef(from, edges, at + i * step);
    write_imagef(to, at, sum);
  }
CL

# A sun over a chequered floor.
def colour_at(x, y)
  return [255, 200, 40, 255] if Math.hypot(x - 80, y - 40) < 24
  return [40 + y, 90 + y, 220, 255] if y < 80

  ((x / 16) + (y / 16)).even? ? [240, 240, 240, 255] : [30, 30, 50, 255]
end

def blur_rows(rows)
  rows.map do |row|
    Array.new(SIZE) do |x|
      neighbours = (-RADIUS..RADIUS).map { |i| row[(x + i).clamp(0, SIZE - 1)] }
      neighbours.transpose.map { |channel| channel.zip(WEIGHTS).sum { |value, weight| value * weight } }
    end
  end
end

picture = Array.new(SIZE) { |y| Array.new(SIZE) { |x| colour_at(x, y) } }

sharp = OpenCL.image(picture, width: SIZE, height: SIZE)
halfway = OpenCL.image(width: SIZE, height: SIZE, type: :float)
soft = OpenCL.image(width: SIZE, height: SIZE)
edges = OpenCL.context.create_sampler(normalized_coords: false, addressing_mode: OpenCL::AddressingMode::CLAMP_TO_EDGE)
weights = OpenCL.buffer(WEIGHTS, type: :float)
program.blur(OpenCL.queue, [SIZE, SIZE], sharp, halfway, edges, weights, [1, 0])
program.blur(OpenCL.queue, [SIZE, SIZE], halfway, soft, edges, weights, [0, 1])
blurred = soft.to_a

# The device rounds each channel to a byte.
expected = blur_rows(blur_rows(picture).transpose).transpose.flatten
abort "blur: wrong result" unless blurred.zip(expected).all? { |actual, exact| (actual - exact).abs < 1 }

path = ARGV.fetch(0) { File.join(Dir.tmpdir, "blur.png") }
rows = picture.zip(blurred.each_slice(4).each_slice(SIZE)).map { |left, right| left + right }
OpenCL.array(rows, type: :uchar).save(path)
puts "#{SIZE}x#{SIZE} blur on #{OpenCL.device.name}, written to #{path}: correct"
