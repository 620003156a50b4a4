# frozen_string_literal: true

# A script to record on three ranks. Rank 2 is late by so many seconds for a barrier, and again for a message to rank 0.
require "clverbs"

world = Clverbs::MPI.world
delay = world.rank == 2 ? Float(ARGV.fetch(0)) : 0

sleep delay
world.barrier
sleep delay
world.send("late", to: 0, tag: 1) if world.rank == 2
world.recv(from: 2, tag: 1) if world.rank.zero?

Clverbs.region("ring") do
  4.times { world.sendrecv("x" * 99, to: (world.rank + 1) % 3, from: (world.rank - 1) % 3, tag: 2) }
end
Clverbs.region("broadcast") { world.broadcast(([1.5] * 1000).pack("d*"), root: 1) }
Clverbs.region("allreduce") { world.allreduce(([1] * 500).pack("l*"), :sum, type: :int) }

# Ranks 2 and 0, in that order.
pair = world.split(world.rank.even? ? 0 : nil, key: -world.rank)
pair.send("y" * 49, to: 1, tag: 3) if world.rank == 2
pair.recv(from: 0, tag: 3) if world.rank.zero?
