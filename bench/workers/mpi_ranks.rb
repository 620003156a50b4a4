# frozen_string_literal: true

require "clverbs"

module Bench
  # One of the two ranks that mpi_worker.rb launches.
  class MPIRanks
    REPEATS = 10

    def initialize(world)
      @world = world
    end

    def version(_) = Clverbs::MPI::Library.new.describe.last

    def ping_pong(count)
      world = @world
      message = [42].pack("Q")
      return count * time(count, :nil?.to_proc) { world.send(world.recv(from: 0), to: 0) } if world.rank == 1

      count * time(count, ->(reply) { reply == message }) { world.send(message, to: 1) || world.recv(from: 1) }
    end

    def allreduce_number(count)
      world = @world
      own = world.rank + 1.5
      count * time(count, ->(sum) { sum == 4 }) { world.allreduce(own, :sum) }
    end

    def allreduce_host(bytes) = allreduce_fresh(bytes, into: "\0".b * bytes)

    def allreduce_fresh(bytes, into: nil)
      own = [@world.rank + 1.5].pack("f") * (bytes / 4)
      time(REPEATS, ->(sum) { sum == [4].pack("f") * (bytes / 4) }) { @world.allreduce(own, :sum, type: :float, into:) }
    end

    def allreduce_array(bytes)
      own = OpenCL::NDArray.full(bytes / 4, @world.rank + 1.5).evaluate.wait
      time(REPEATS, ->(sum) { sum.eq(4).all? }) { @world.allreduce(own, :sum).wait }
    end

    private

    # The mean seconds of the block, after a fifth as many calls to warm up.
    def time(count, is_right, &)
      (count / 5).times(&)
      @world.barrier
      result = nil
      seconds = Clverbs::Clock.measure { count.times { result = yield } }
      is_right.call(result) ? seconds / count : abort("clverbs gave a wrong result")
    end
  end
end

world = Clverbs::MPI.world
reply = Bench::MPIRanks.new(world).public_send(ARGV[0], Integer(ARGV[1]))
puts reply if world.rank.zero?
