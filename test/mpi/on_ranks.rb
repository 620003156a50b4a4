# frozen_string_literal: true

require "test_helper"

# Tests that every rank runs, in the same order. Each rank can work out what the others give, and so checks its own
# results against plain Ruby. With no launcher they run on a world of one.
class OnRanksTest < ClverbsTest
  i_suck_and_my_tests_are_order_dependent!

  MPI = Clverbs::MPI
  A = OpenCL::NDArray
  # Several pieces, the last of them short.
  LONG = 1_300_001
  OPERATIONS = { sum: :sum, prod: ->(all) { all.reduce(:*) }, min: :min, max: :max }.transform_values(&:to_proc).freeze

  def test_numbers_are_reduced_exactly_whatever_their_classes
    [->(r) { r - 1 }, ->(r) { (r + 1) / 4.0 }, ->(r) { (2**62) - 1 - r }, ->(r) { (10**30) + r },
     ->(r) { r.zero? ? 0 : r + 0.5 }, ->(r) { Rational(1, r + 2) }].product(OPERATIONS.to_a) do |number, (name, fold)|
      expected = fold.call(ranks.map(&number))

      assert_operator expected, :eql?, world.allreduce(number.call(rank), name)
      assert_equal [(expected if last?)], [world.reduce(number.call(rank), name, root: last)]
    end
    assert_equal Complex(ranks.sum, size), world.allreduce(Complex(rank, 1))
  end

  def test_a_nan_on_any_rank_is_the_minimum_and_the_maximum
    ranks.product(%i[min max]) do |odd, operation|
      own = rank == odd ? Float::NAN : 1.0

      assert_predicate world.allreduce(own, operation), :nan?
      assert_equal [true, false], world.allreduce(OpenCL.array([own, 2], type: :float), operation).to_a.map(&:nan?)
    end
  end

  def test_integers_of_every_width_wrap_and_compare_as_their_type_does
    { char: "c", uchar: "C", short: "s", ushort: "S", int: "l", uint: "L", long: "q", ulong: "Q" }.each do |type, code|
      of = ->(r) { Random.new(r).bytes(8 * 300).unpack("#{code}300") }
      OPERATIONS.each do |name, fold|
        expected = ranks.map(&of).transpose.map(&fold).pack("#{code}*")

        assert_bytes expected, world.allreduce(of.call(rank).pack("#{code}*"), name, type:)
      end
    end
  end

  def test_a_packed_sum_goes_into_a_string_that_is_given_even_the_data_itself
    own = [rank + 1].pack("l") * LONG
    expected = [ranks.sum + size].pack("l") * LONG
    [own.dup, own].each do |into|
      assert_same into, world.allreduce(own, type: :int, into:)
      assert_bytes expected, into
    end
    assert_error(ArgumentError, "3 bytes") { world.allreduce(own, type: :int, into: +"abc") }
    assert_error(FrozenError, "frozen") { world.allreduce("abcd", type: :int, into: "abcd") }
    assert_error(TypeError, "into:") { world.allreduce(1, into: own) }
  end

  def test_arrays_keep_their_shape_and_type
    %i[int half float double complex_float complex_double].product(%i[sum prod]) do |type, name|
      of = ->(r) { [1, 2, 3, 4].map { type.start_with?("complex") ? Complex(_1, r) : _1 + r } }
      result = world.allreduce(OpenCL.array(of.call(rank), type:).reshape(2, 2), name)

      assert_equal [type, [2, 2]], [result.element_type, result.shape]
      assert_equal ranks.map(&of).transpose.map(&OPERATIONS[name]), result.flatten.to_a
    end
  end

  def test_masks_are_counted_or_joined
    mask = OpenCL.array([true, false, last?])
    results = %i[sum min max].map { world.allreduce(mask, _1) }

    assert_equal %i[long bool bool], results.map(&:element_type)
    assert_equal([[size, 0, 1], [1, 0, size == 1 ? 1 : 0], [1, 0, 1]], results.map { _1.cast_to(:int).to_a })
  end

  def test_long_lazy_arrays_and_views_are_reduced_and_left_as_they_were
    own = A.arange(LONG, type: :int) + rank
    total = world.allreduce(own)
    on_root = world.reduce(own[(1..).step(2)], :max, root: last)
    total[0] = -1

    assert_equal [-1, *(1...LONG).map { (_1 * size) + ranks.sum }], total.to_a
    assert_equal [((1...LONG).step(2).map { _1 + last } if last?)], [on_root&.to_a]
    assert_equal [rank, rank + LONG - 1], [own[0], own[-1]]
  end

  def test_everything_is_broadcast_and_sent_as_it_is
    samples.each do |sample|
      assert_same_value sample, world.broadcast((sample if last?), root: last)
      assert_same_value sample, world.sendrecv(sample, to: (rank + 1) % size, from: (rank - 1) % size, tag: 3)
      world.send(sample, to: last) if rank.zero?
      assert_same_value sample, world.recv(from: 0) if last?
    end
  end

  def test_sendrecv_meets_a_plain_receive_and_send
    long = A.arange(LONG, type: :int)
    return assert_nil world.sendrecv(long, to: nil, from: nil) if size == 1 || rank > 1
    return assert_same_value long + 1, world.sendrecv(long, to: 1, from: 1) if rank.zero?

    assert_nil world.send(world.recv(from: 0) + 1, to: 0)
  end

  def test_tags_and_threads_keep_messages_apart
    text = ->(from, tag) { Random.new((10 * from) + tag).bytes(5_000_000 + tag) }
    senders = [1, 2].map { |tag| Thread.new { world.send(text.call(rank, tag), to: 0, tag:) } }
    [2, 1].each { |tag| assert_equal ranks, receive_from_all(tag) { |from| text.call(from, tag) } } if rank.zero?

    assert_equal [nil, nil], senders.map(&:value)
  end

  def test_a_probe_sees_what_another_thread_sends_to_its_own_rank
    worker = Thread.new { [7, 6].each { |tag| sleep(0.05) && world.send(tag * 10, to: rank, tag:) } }

    assert_equal rank, Timeout.timeout(20) { world.probe(tag: 6) }
    worker.join

    assert_equal([60, 70], [6, 7].map { |tag| world.recv(from: rank, tag:) })
  end

  def test_rows_are_dealt_with_their_ghosts_and_joined_without
    [0, 1, 2, 7].product([0, 1, 2]) do |count, halo|
      rows = Array.new(count) { [_1, -_1] }
      mine = world.scatter((OpenCL.array(rows.flatten, type: :short, shape: [count, 2]) if last?), root: last, halo:)
      own = world.block(count, halo:)

      assert_equal own.none? ? [] : rows[[own.begin - halo, 0].max...own.end + halo], mine.to_a
      assert_equal [:short, 2], [mine.element_type, mine.shape.last]
      assert_equal rows, world.allgather(mine, halo:).to_a
      assert_equal [(rows if rank.zero?)], [world.gather(mine, halo:)&.to_a]
    end
  end

  def test_blocks_differ_by_a_row_at_most_and_the_first_are_longer
    assert_equal [[7], [4, 3], [3, 2, 2]].fetch(size - 1), world.allgather(world.block(7).size)
  end

  def test_long_rows_go_through_in_pieces
    whole = A.arange(2 * LONG, type: :int).reshape(LONG, 2)
    [[whole, nil], [whole.to_binary, :long]].each do |data, type|
      mine = world.scatter((data if rank.zero?), halo: 3, type:)

      assert_same_value data, world.allgather(mine, halo: 3, type:)
      assert_same_value data, world.broadcast(world.gather(mine, halo: 3, root: last, type:), root: last)
    end
  end

  def test_ghost_rows_follow_their_owners
    [[1, 1, 3], [2, 1, 3], [7, 1, 3], [7, 2, 3], [5, 1, LONG / 2]].each do |count, width, columns|
      whole = A.arange(count * columns, type: :int).reshape(count, columns)
      mine = world.scatter((whole if rank.zero?), halo: width)
      own = world.block(count, halo: width)
      mine[(own.begin.zero? ? 0 : width).then { _1...(_1 + own.size) }] *= -1 if own.any?

      assert_same mine, world.exchange_halos(mine, width:)
      assert_same_value world.scatter((-whole if rank.zero?), halo: width), mine
    end
  end

  def test_values_go_in_an_array_with_one_for_each_rank
    value = ->(from, to = 0) { ["é#{from}#{to}" * (900_000 * from), from + to + 0.5, (2**70) + to][(from + to) % 3] }

    assert_equal ranks.map(&value), world.allgather(value.call(rank))
    assert_equal [(ranks.map(&value) if last?)], [world.gather(value.call(rank), root: last)]
    assert_equal value.call(rank), world.scatter((ranks.map(&value) if last?), root: last)
    assert_equal(ranks.map { value.call(_1, rank) }, world.alltoall(ranks.map { value.call(rank, _1) }))
    assert_equal ranks, world.allgather(A.full([], rank, type: :int)).to_a
  end

  def test_alltoall_gives_each_rank_its_block_of_every_ranks_rows
    [1, LONG].each do |length|
      of = ->(r) { Array.new(length + r) { (_1 * 10) + r } }
      expected = ranks.flat_map { |from| of.call(from)[world.block(length + from)] }

      assert_equal expected, world.alltoall(OpenCL.array(of.call(rank), type: :int)).to_a
    end
  end

  def test_split_makes_groups_in_the_order_of_the_keys
    members = ranks.select { _1.even? == rank.even? }.reverse
    part = world.split(rank % 2, key: -rank)

    assert_equal [members.index(rank), members.size], [part.rank, part.size]
    assert_equal members, part.allgather(rank)
    assert_equal [(1 if last?)], [world.split((0 if last?))&.size]
    part.close
    assert_error(MPI::Error, "closed") { part.barrier } if size > 1
    assert_error(MPI::Error, "world") { world.close }
  end

  def test_an_array_arrives_on_the_context_that_is_asked_for
    other = OpenCL.create_context(device)
    array = A.arange(6, type: :int).reshape(2, 3).transpose
    moved = array.to(other)

    assert_equal [other, array.to_a, array], [moved.context, moved.to_a, array.to(OpenCL.context)]
    assert_equal [other] * 3, [world.allreduce(moved), world.broadcast((array if last?), root: last, context: other),
                               world.scatter((array if rank.zero?), context: other)].map(&:context)
  end

  def test_ranks_that_disagree_are_both_named_and_can_go_on
    skip "one rank agrees with itself" if size == 1
    { -> { world.allreduce(A.zeros(on_last(4, 3))) } => ["allreduce(:sum) of float[3]", "float[4]"],
      -> { world.allreduce(A.zeros(3, type: on_last(:half, :float))) } => %w[float[3] half[3]],
      -> { world.allreduce(1, on_last(:max, :min)) } => %w[:min :max],
      -> { world.allreduce(on_last(A.zeros(1), 1)) } => ["a number", "float[1]"],
      -> { last? ? world.barrier : world.allgather(1) } => %w[allgather barrier],
      -> { world.gather(A.zeros(rank, on_last(2, 5))) } => ["float[*, 5]", "float[*, 2]"],
      -> { world.broadcast(1, root: on_last(1, 0)) } => ["root: 0", "root: 1"],
      -> { world.broadcast((A.zeros(rank + 1) if rank.zero? || last?)) } => ["float[1]", "float[#{size}]"],
      -> { world.exchange_halos(A.zeros(9), width: on_last(2, 1)) } => ["width: 1", "width: 2"] }.each do |call, words|
      assert_error(MPI::MismatchError, "rank 0", "rank #{last}", *words, &call)
      assert_equal size, world.allreduce(1)
    end
  end

  def test_a_mistake_is_refused_before_any_rank_waits
    { -> { world.send("x", to: size) } => [RangeError, "to"], -> { world.recv(from: -1) } => [RangeError, "from"],
      -> { world.send("x", to: 0, tag: 2**14) } => [RangeError, "tag"],
      -> { world.send([1], to: 0) } => [TypeError, "Array"],
      -> { world.allreduce(1, :summ) } => [ArgumentError, ":sum"],
      -> { world.allreduce("abcd") } => [TypeError, "type:"],
      -> { world.allreduce("abc", type: :float) } => [ArgumentError, "3 bytes"],
      -> { world.allreduce(A.zeros(1, type: :complex_float), :max) } => [TypeError, "complex"],
      -> { world.alltoall([1] * 9) } => [ArgumentError, "not 9"], -> { world.alltoall(1) } => [TypeError, "rows"],
      -> { world.gather(1, root: size) } => [RangeError, "root"], -> { world.split(-1) } => [RangeError, "color"],
      -> { world.exchange_halos(A.zeros(3).freeze) } => [FrozenError, "frozen"] }.each do |call, (error, word)|
      assert_error(error, word, &call)
    end
    assert_equal size, world.allreduce(1)
  end

  def test_a_context_that_is_none_is_refused_before_anything_arrives
    array = OpenCL.array([4, 5], type: :int)
    world.send(array, to: last) if rank.zero?
    [-> { world.recv(from: 0, context: device) }, -> { world.sendrecv(1, to: 0, from: 0, context: device) },
     -> { world.broadcast(array, context: device) }, -> { world.scatter(array, context: device) }].each do |call|
      assert_error(TypeError, "Context", &call)
    end

    assert_equal [4, 5], world.broadcast((world.recv(from: 0) if last?), root: last).to_a
  end

  def test_a_wait_for_a_message_lets_threads_run_and_loses_nothing_when_it_is_interrupted
    skip "one rank has nobody to wait for" if size == 1
    if rank.zero?
      assert_raises(Timeout::Error) { Timeout.timeout(0.05) { world.recv(from: last, tag: 5) } }
      assert_raises(Timeout::Error) { Timeout.timeout(0.05) { world.probe(tag: 5) } }
    end
    world.barrier
    world.send("late", to: 0, tag: 5) if last?

    assert_equal "late", world.broadcast((world.recv(from: last, tag: 5) if rank.zero?))
  end

  def test_a_forked_child_cannot_use_mpi_and_leaves_it_to_its_parent
    skip "one rank needs no MPI" if size == 1
    world.barrier
    child = fork do
      world.barrier
    rescue MPI::Error => e
      exit!(e.message.include?("forked"))
    end

    assert_predicate Process.wait2(child).last, :success?
    assert_equal size, world.allreduce(1)
  end

  private

  def world = MPI.world
  def rank = world.rank
  def size = world.size
  def ranks = [*0...size]
  def last = size - 1
  def last? = rank == last
  def on_last(value, elsewhere) = last? ? value : elsewhere

  def samples
    ["", "héllo", "\xFF\0".b, "x".encode("US-ASCII"), "é".encode("UTF-16LE"), "é" * 511, "é" * 512, "y" * (3 * LONG),
     -3, 2**80, 10**1003, 10**1002, -0.0, 1r / 3, Complex(1.0, -2.0),
     A.zeros(0, 3), A.full([], 7, type: :uchar), OpenCL.array([true, false]),
     A.arange(6, type: :half).reshape(2, 3).transpose, A.arange(LONG, type: :double).sqrt[5..]]
  end

  # Gives the ranks that it heard from.
  def receive_from_all(tag)
    assert_bytes yield(0), world.recv(from: 0, tag:)
    [0, *Array.new(last) { world.probe(tag:).tap { |from| assert_bytes yield(from), world.recv(from:, tag:) } }].sort
  end

  def assert_same_value(expected, actual)
    describe = lambda do |value|
      next [value.element_type, value.shape, value.to_binary] if value.is_a?(A)

      value.is_a?(String) ? [value.encoding, value.b] : [value.class, value.to_s]
    end
    complaint = -> { "#{expected.inspect[0, 80]} arrived as #{actual.inspect[0, 80]}" }

    assert describe.call(expected).eql?(describe.call(actual)), complaint
  end
end
