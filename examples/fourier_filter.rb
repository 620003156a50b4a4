# frozen_string_literal: true

# Takes the stripes out of a picture by cutting their peaks from its spectrum. It writes the picture, the spectrum and
# the result side by side as a PNG:
#
#   ruby examples/fourier_filter.rb [path]

require "clverbs"
require "tmpdir"

A = OpenCL::NDArray
SIZE = 256

# A ring with soft edges, behind the stripes of a bad scanner.
x, y = A.meshgrid(*[A.arange(SIZE, type: :float).fdiv(SIZE)] * 2)
ring = 0.25 + (0.5 * (-(((x - 0.5).hypot(y - 0.5) - 0.28) / 0.08).square).exp)
striped = ring + (0.2 * (((30 * x) + (18 * y)) * (2 * Math::PI)).sin)

# A picture's own spectrum falls off quickly, so what is strong far from its centre is interference.
spectrum = striped.fft2
frequencies = A.fftfreq(SIZE, 1.0 / SIZE, type: :float)
is_far = frequencies.hypot(frequencies[true, :new]) > 20
is_peak = is_far & (spectrum.abs > 0.01 * spectrum.abs.max)
cleaned = is_peak.where(0, spectrum).ifft2.real

abort "fourier_filter: wrong result" unless is_peak.count_true == 2 && cleaned.allclose(ring, atol: 1e-3)

path = ARGV.fetch(0) { File.join(Dir.tmpdir, "fourier_filter.png") }
levels = spectrum.abs.fftshift.log1p
A.hstack([striped, levels / levels.max, cleaned])[true, true, :new].save(path)
puts "#{SIZE}x#{SIZE} filter on #{OpenCL.device.name}, written to #{path}: correct"
