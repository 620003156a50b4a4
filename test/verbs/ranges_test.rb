# frozen_string_literal: true

require "verbs/verbs_case"

# Promise 1: sizes are checked on both ends. And memory starts zeroed.
class VerbsRangesTest < VerbsCase
  SIZE = 48
  HUGE = [2**31, 2**32, (2**63) - 1, (2**64) - 1, 2**64].freeze

  def test_a_region_starts_zeroed_even_where_another_was
    [1, 100, 4096, 70_000].each do |size|
      region("\xFF".b * size).close

      assert_bytes blank(size), pd.reg_mr(size).read
    end
  end

  def test_a_slice_is_a_window_on_its_region
    whole = region("abcdefgh")
    part = whole.slice(2, 5).slice(1, 3)
    part.write("X", offset: 1)

    assert_fields part, size: 3, address: whole.address + 3, lkey: whole.lkey, rkey: whole.rkey, read: "dXf"
    assert_fields part.remote, size: 3, address: whole.address + 3, rkey: whole.rkey
    assert_equal "abcdXfgh", whole.read
    assert_equal Encoding::BINARY, whole.read.encoding
  end

  def test_an_error_gives_the_range_and_the_size
    memory = region(100)

    assert_error(RangeError, 90, 20, 100) { memory.slice(90, 20) }
    assert_error(RangeError, 90, 20, 100) { memory.read(20, offset: 90) }
    assert_error(RangeError, 90, 20, 100) { memory.write("x" * 20, offset: 90) }
    assert_error(RangeError, 90, 20, 100) { memory.remote.slice(90, 20) }
  end

  def test_negative_and_overflowing_ranges_are_refused
    memory = region(SIZE)

    [-1, *HUGE].flat_map { |wild| [[wild, 2], [2, wild], [wild, wild]] }.each do |offset, size|
      assert_raises(RangeError) { memory.slice(offset, size) }
      assert_raises(RangeError) { memory.read(size, offset:) }
      assert_raises(RangeError) { memory.remote.slice(offset, size) }
      assert_raises(RangeError) { memory.write("x" * SIZE, offset:) }
    end
  end

  def test_an_atomic_needs_eight_bytes_on_both_ends_and_an_aligned_target
    memory = exposed(16)

    assert_error(RangeError, 7, 8) { sender.post_fetch_add(memory.slice(0, 7), memory.remote, 1) }
    assert_error(RangeError, 7, 8) { sender.post_compare_swap(memory, memory.remote.slice(8, 7), 0, 1) }
    assert_error(ArgumentError, /align|multiple/) { sender.post_fetch_add(memory, memory.remote.slice(4, 8), 1) }
    assert_equal blank(16), memory.read
  end

  def test_random_operations_agree_with_plain_strings
    @models = Array.new(2) { random.bytes(SIZE) }
    @regions = @models.map { |bytes| exposed(bytes) }

    outcomes = Array.new(300) do
      method(%i[local_write rdma_write rdma_read].sample(random:)).call(random_range, random_range).tap do
        assert_equal @models, @regions.map(&:read)
      end
    end
    assert_equal %i[done refused], outcomes.uniq.sort
  end

  private

  def random_range = [random.rand(-1..SIZE), random.rand(0..SIZE / 2)]
  def inside?(offset, size) = offset >= 0 && offset + size <= SIZE
  def fits?(near, far) = inside?(*near) && inside?(*far) && near.last <= far.last

  def local_write((offset, size), (inner, length))
    bytes = random.bytes(length / 2)
    valid = inside?(offset, size) && inner >= 0 && inner + bytes.size <= size
    @models[0][offset + inner, bytes.size] = bytes if valid
    attempt(valid) { @regions[0].slice(offset, size).write(bytes, offset: inner) }
  end

  def rdma_write(near, far)
    @models[1][far.first, near.last] = @models[0][*near] if fits?(near, far)
    transfer(:post_write, near, far)
  end

  def rdma_read(near, far)
    @models[0][*near] = @models[1][far.first, near.last] if fits?(near, far)
    transfer(:post_read, near, far)
  end

  def transfer(post, near, far)
    attempt(fits?(near, far)) do
      sender.public_send(post, @regions[0].slice(*near), @regions[1].remote.slice(*far))
      sent
    end
  end

  def attempt(valid, &operation)
    valid ? operation.call : assert_raises(RangeError, &operation)
    valid ? :done : :refused
  end
end
