# frozen_string_literal: true

# Draws the Mandelbrot set with array expressions, and writes it as a PNG:
#
#   ruby examples/mandelbrot.rb [path]

require "clverbs"
require "tmpdir"

WIDTH = 720
HEIGHT = 600
STEPS = 60

# A row and a column, which broadcast to the whole plane.
real = OpenCL::NDArray.linspace(-2.2, 0.8, WIDTH, type: :float)
imaginary = OpenCL::NDArray.linspace(1.25, -1.25, HEIGHT, type: :float)[true, :new]

# A point that has escaped grows to Infinity and then NaN, neither of which is below 4.
x = y = steps = OpenCL::NDArray.zeros([HEIGHT, WIDTH])
STEPS.times do
  x, y = [x.square - y.square + real, (2 * x * y) + imaginary]
  steps += x.square + y.square < 4
end

# Red, green, blue and alpha rise at different rates with the time taken to escape. The set itself is black.
rates = OpenCL.array([1.0, 0.8, 0.45, 0], type: :float)
shade = (steps < STEPS).where(steps / STEPS, 0)[true, true, :new]
pixels = (255 * (shade**rates)).cast_to(:uchar)

def steps_to_escape(c)
  z = 0
  (0...STEPS).find { (z = (z * z) + c).abs2 >= 4 } || STEPS
end

# On the set's edge, single precision and Ruby's double can part ways.
points = imaginary.flatten.to_a.product(real.to_a).zip(steps.flatten.to_a).sample(2000, random: Random.new(1))
wrong = points.count { |(im, re), count| steps_to_escape(Complex(re, im)) != count }
abort "mandelbrot: wrong result" if wrong > points.size / 100

path = ARGV.fetch(0) { File.join(Dir.tmpdir, "mandelbrot.png") }
pixels.save(path)
puts "#{WIDTH}x#{HEIGHT} Mandelbrot set on #{OpenCL.device.name}, written to #{path}: correct"
