# frozen_string_literal: true

# Heat spreads over a plate whose left edge is hot. Each rank has a block of its rows, on a GPU of its own.
#
#   ruby heat_equation.rb [SIDE [STEPS]]
#   mpiexec -n 4 ruby heat_equation.rb      the same answer, to the last bit

require "clverbs"
require "digest"

side = Integer(ARGV[0] || 512)
steps = Integer(ARGV[1] || 200)
world = Clverbs::MPI.world

if world.rank.zero?
  plate = OpenCL::NDArray.zeros(side, side)
  plate[true, 0] = 100
end

# A block's first and last rows are ghosts, or the plate's own edge. A step reads them, and changes neither.
mine = world.scatter(plate, halo: 1)
inner = 1..-2
steps.times do
  if mine.shape.first > 2
    mine[inner, inner] = (mine[0..-3, inner] + mine[2.., inner] + mine[inner, 0..-3] + mine[inner, 2..]) / 4
  end
  world.exchange_halos(mine, width: 1)
end

plate = world.gather(mine, halo: 1)
if world.rank.zero?
  puts format("Mean temperature after %<steps>d steps: %<mean>.4f", steps:, mean: plate.mean)
  puts "Digest of the plate: #{Digest::SHA256.hexdigest(plate.to_binary)[0, 16]}"
end
