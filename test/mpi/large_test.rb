# frozen_string_literal: true

require_relative "mpi_case"

# Counts that no `int` holds. Each rank needs about 5 GB.
class MPILargeTest < MPICase
  def test_more_than_two_to_the_31_elements
    outcome = run_ranks("openmpi", 2, <<~RUBY)
      size = (2**31) + 9
      places = [0, (2**31) - 1, 2**31, size - 1]
      check = lambda do |bytes, *expected|
        puts [bytes.bytesize, places.map { bytes.getbyte(_1) }, bytes.getbyte(2**30)] == [size, expected, 0]
        bytes.clear
      end
      own = "\\0".b * size
      places.each_with_index { |place, index| own.setbyte(place, index + 1 + world.rank) }

      check.call(world.allreduce(own, :sum, type: :uchar), 3, 5, 7, 9)
      world.rank.zero? ? world.send(own, to: 1) : check.call(world.recv(from: 0), 1, 2, 3, 4)
      joined = world.gather(world.rank.zero? ? own.byteslice(0, 5) : own.byteslice(5..), type: :uchar)
      check.call(joined, 1, 3, 4, 5) if joined
    RUBY

    assert_equal "true\n" * 4, outcome.stdout, outcome.to_s
  end
end
