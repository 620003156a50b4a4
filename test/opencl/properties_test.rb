# frozen_string_literal: true

require "test_helper"

# Random cases against a model in plain Ruby. The run's --seed repeats them.
class PropertiesTest < ClverbsTest
  SIZE = 257

  def test_any_sequence_of_writes_fills_and_copies_matches_strings_treated_alike
    buffers = Array.new(2) { zeros(SIZE, :uchar) }
    models = Array.new(2) { blank(SIZE) }

    rounds(300).times do
      to = random.rand(2)
      offset, size = span
      models[to][offset, size] = random_command(buffers[to], offset, size, buffers[1 - to], models[1 - to])
      offset, size = span
      assert_equal models[to][offset, size], buffers[to].read(offset:, size:) if random.rand(3).zero?
    end
    assert_equal models, buffers.map(&:read)
  end

  def test_a_range_is_read_if_and_only_if_it_fits_both_ends
    data = random.bytes(32)
    buffer = OpenCL.buffer(data)

    rounds(200).times do
      offset, size, room = Array.new(3) { random.rand(1..36) }
      target = blank(room)
      read = -> { queue.enqueue_read_buffer(buffer, target, offset:, size:, blocking: true) }
      fits = offset + size <= 32 && size <= room
      fits ? read.call : assert_raises(OpenCL::Error::INVALID_VALUE, &read)

      assert_equal (fits ? data[offset, size] : "".b).ljust(room, "\0"), target
    end
  end

  def test_any_array_of_any_scalar_type_is_stored_as_pack_would
    rounds(100).times do
      scalar = Types::SCALARS.sample(random:)
      values = scalar.samples(random.rand(1..40), random)

      assert_equal scalar.pack(values), OpenCL.buffer(values, type: scalar.name).read
      assert_equal values, OpenCL.buffer(scalar.pack(values), type: scalar.name).to_a
    end
  end

  def test_any_float_rounds_to_the_half_that_the_device_chooses
    floats = Array.new(rounds(5000)) { random.rand(-1.0..1.0) * (2.0**random.rand(-26..15)) }.pack("f*").unpack("f*")
    halves = zeros(floats.size, :half)
    program.narrow_floats(queue, floats.size, OpenCL.buffer(floats, type: :float), halves)

    assert_equal halves.read.unpack("S*"), OpenCL.buffer(floats, type: :half).read.unpack("S*")
  end

  def test_any_sequence_of_launches_adds_up_as_in_ruby
    totals = [0, 0, 0]
    buffers = totals.map { ints(0) }

    rounds(500).times do
      which = random.rand(3)
      amount = random.rand(-2..2)
      program.add(queue, 1, buffers[which], amount)
      totals[which] += amount
    end
    assert_equal totals, buffers.flat_map(&:to_a)
  end

  private

  def span
    offset = random.rand(SIZE)
    [offset, random.rand(1..(SIZE - offset))]
  end

  # Enqueues a command that changes the given span of +target+, and returns the bytes that it should leave there.
  def random_command(target, offset, size, other, other_model)
    case random.rand(3)
    when 0
      random.bytes(size).tap { |data| queue.enqueue_write_buffer(target, data, offset:, size:) }
    when 1
      random.bytes(1).tap { |byte| queue.enqueue_fill_buffer(target, byte, offset:, size:) } * size
    else
      from = random.rand(0..(SIZE - size))
      queue.enqueue_copy_buffer(other, target, src_offset: from, dst_offset: offset, size:)
      other_model[from, size]
    end
  end
end
