# frozen_string_literal: true

require "test_helper"

class PinnedMemoryTest < ClverbsTest
  def test_it_starts_zeroed
    memory = context.pinned_memory(100)

    assert_instance_of OpenCL::PinnedMemory, memory
    assert_equal [100, blank(100)], [memory.size, memory.read]
  end

  def test_it_holds_bytes_and_typed_elements
    memory = OpenCL.pinned_memory(12)
    memory.write([1, -2], type: :int)
    memory.write("abcd", offset: 8)

    assert_equal [1, -2, "abcd".unpack1("l")], memory.to_a(:int)
    assert_equal "bc", memory.read(offset: 9, size: 2)
  end

  def test_it_is_a_source_and_a_target_of_transfers
    source, target = Array.new(2) { OpenCL.pinned_memory(8) }
    source.write([3, 4], type: :int)
    buffer = zeros(2)
    queue.enqueue_write_buffer(buffer, source)
    program.add(queue, 2, buffer, 10)
    queue.enqueue_read_buffer(buffer, target).wait

    assert_equal [13, 14], target.to_a(:int)
  end

  def test_a_slice_shares_its_parents_bytes
    memory = OpenCL.pinned_memory(8)
    slice = memory.slice(2, 4)
    OpenCL.buffer("wxyz").read(into: slice)
    slice.slice(1, 1).write("!")

    assert_equal [4, "\0\0w!yz\0\0"], [slice.size, memory.read]
  end

  def test_access_outside_it_is_refused
    memory = OpenCL.pinned_memory(8)

    assert_error(OpenCL::Error::INVALID_VALUE, 8) { memory.read(offset: 5, size: 4) }
    assert_error(OpenCL::Error::INVALID_VALUE, 8) { memory.write("abcd", offset: 5) }
    assert_error(OpenCL::Error::INVALID_VALUE, 8) { memory.slice(5, 4) }
    assert_raises(OpenCL::Error::INVALID_VALUE) { memory.slice(0, 2).write("abc") }
  end
end
