# frozen_string_literal: true

# Trains a small network to tell points inside a sphere from those outside. Each rank has some of the points and all of
# the weights, and the ranks add their gradients up.
#
#   ruby data_parallel_training.rb [POINTS [STEPS]]
#   mpiexec -n 4 ruby data_parallel_training.rb      the same answer, but for the rounding of sums

require "clverbs"

A = OpenCL::NDArray
INPUTS = 4
HIDDEN = 32
RATE = 0.5

count = Integer(ARGV[0] || 20_000)
steps = Integer(ARGV[1] || 300)
world = Clverbs::MPI.world

points = world.scatter((((A.random([count, INPUTS], seed: 1) * 2) - 1) if world.rank.zero?))
labels = ((points * points).sum(axis: 1, keepdims: true) < 1.3).cast_to(:float)

# One vector holds all the weights, so that a step needs one allreduce.
SHAPES = [[INPUTS, HIDDEN], [HIDDEN], [HIDDEN, 1], [1]].freeze
ends = SHAPES.map { _1.reduce(:*) }.each_with_object([0]) { |size, sums| sums << (sums.last + size) }
layers = ends.each_cons(2).map { |start, stop| start...stop }.zip(SHAPES)
weights = world.broadcast((A.random(ends.last, seed: 2) - 0.5 if world.rank.zero?))

loss = accuracy = nil
steps.times do |step|
  first, first_bias, second, second_bias = layers.map { |range, shape| weights[range].reshape(shape) }
  hidden = (points.matmul(first) + first_bias).tanh
  guess = 1 / (1 + (-(hidden.matmul(second) + second_bias)).exp)

  error = guess - labels
  back = error.matmul(second.transpose) * (1 - (hidden * hidden))
  gradients = [points.transpose.matmul(back), back.sum(axis: 0), hidden.transpose.matmul(error), error.sum(axis: 0)]
  weights -= world.allreduce(A.concatenate(gradients.map(&:flatten)), :sum) * (RATE / count)
  next unless step == steps - 1

  loss = world.allreduce((error * error).sum, :sum) / count
  accuracy = world.allreduce((error.abs < 0.5).count_true, :sum).fdiv(count)
end

puts format("Mean squared error %<loss>.6f, accuracy %<accuracy>.3f", loss:, accuracy:) if world.rank.zero?
