# frozen_string_literal: true

# Finds the plane along which points in many dimensions vary most, and plots them in it as a PNG:
#
#   ruby examples/principal_components.rb [path]

require "clverbs"
require "tmpdir"

A = OpenCL::NDArray
POINTS = 60_000
DIMENSIONS = 64
SIDE = 400
COLOURS = [[230, 159, 0], [0, 114, 178], [0, 158, 115]].freeze

# Three clusters. In any two of the dimensions, they overlap.
clusters = A.randint(0..2, POINTS, seed: 1)
centres = A.random([3, DIMENSIONS], distribution: :normal, seed: 2) * 0.7
points = centres[clusters] + A.random([POINTS, DIMENSIONS], distribution: :normal, seed: 3)

# The covariance is small, so the host finds its eigenvectors while the points stay on the device.
centred = points - points.mean(0)
variances, directions = OpenCL::Linalg.eigh(centred.transpose.cov)
projected = centred.matmul(directions.fliplr[true, ..1])

abort "principal_components: wrong result" unless projected.transpose.cov.allclose(variances.flip[..1].diag, atol: 0.01)

# Each point darkens its pixel towards its cluster's colour.
reach = projected.abs.max * 1.05
pixels = (((projected / reach) + 1) * (SIDE / 2)).cast_to(:long).matmul([1, SIDE])
ink = A.zeros(SIDE * SIDE, 3).scatter_add(pixels, 255 - OpenCL.array(COLOURS)[clusters])
path = ARGV.fetch(0) { File.join(Dir.tmpdir, "principal_components.png") }
(ink / -1000).exp.reshape(SIDE, SIDE, 3).save(path)

share = (100 * variances[-2..].sum / variances.sum).round
puts "2 of #{DIMENSIONS} directions have #{share}% of the variance, written to #{path}: correct"
