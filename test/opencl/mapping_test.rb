# frozen_string_literal: true

require "test_helper"

class MappingTest < ClverbsTest
  def test_map_yields_a_typed_view_and_returns_the_blocks_value
    seen = ints(1, 2, 3).map { |view| [view.is_a?(OpenCL::MappedMemory), view.size, view.to_a] }

    assert_equal [true, 12, [1, 2, 3]], seen
  end

  def test_what_is_written_reaches_the_next_kernel
    %i[write read_write].each do |access|
      buffer = zeros(2)
      buffer.map(access) { |view| view.write([4, 5]) }
      program.add(queue, 2, buffer, 10)

      assert_equal [14, 15], buffer.to_a
    end
  end

  def test_map_comes_after_pending_work
    buffer = ints(1, 2)
    rounds(50).times { program.add(queue, 2, buffer, 1) }

    assert_equal [1 + rounds(50), 2 + rounds(50)], buffer.map(:read, &:to_a)
  end

  def test_a_part_is_mapped_by_offset_and_size
    buffer = ints(1, 2, 3, 4)
    buffer.map(offset: 4, size: 8) { |view| view.write(view.to_a.reverse) }

    assert_equal [1, 3, 2, 4], buffer.to_a
    assert_equal [4], buffer.map(:read, offset: 12, &:to_a)
  end

  def test_a_view_has_offsets_slices_and_other_types
    buffer = OpenCL.buffer("abcdefgh")
    buffer.map do |view|
      view.slice(2, 4).write("X", offset: 1)
      view.write([0x5959], type: :short, offset: 6)

      assert_equal ["cXe", "abcXefYY".unpack("l*")], [view.read(offset: 2, size: 3), view.to_a(:int)]
    end

    assert_equal "abcXefYY", buffer.read
  end

  def test_a_block_that_raises_still_unmaps
    buffer = ints(1)
    kept = nil
    assert_raises(IndexError) do
      buffer.map do |view|
        kept = view.write([2])
        view.to_a.fetch(1)
      end
    end

    assert_equal [[2], 0], [buffer.to_a, buffer.map_count]
    assert_raises(OpenCL::ReleasedError) { kept.read }
  end

  def test_a_read_only_mapping_is_not_written
    buffer = ints(1)
    buffer.map(:read) do |view|
      assert_raises(FrozenError) { view.write([2]) }
      assert_raises(FrozenError) { view.slice(0, 2).write("ab") }
      assert_raises(FrozenError) { ints(2).read(into: view) }
    end

    assert_equal [1], buffer.to_a
  end

  def test_a_misspelt_access_gets_a_suggestion
    assert_error(ArgumentError, "wirte", "write") { ints(1).map(:wirte) { flunk } }
  end

  def test_enqueue_map_gives_an_event_and_a_view
    buffer = OpenCL.buffer("abcdef")
    mapped, view = queue.enqueue_map_buffer(buffer, [OpenCL::MAP_READ, OpenCL::MAP_WRITE], offset: 2, blocking: true)

    assert_equal "cdef", view.read
    view.write("XY")
    unmapped = queue.enqueue_unmap_mem_object(buffer, view)
    assert_equal "abXYef", buffer.read
    assert_equal(%w[MAP_BUFFER UNMAP_MEM_OBJECT], [mapped, unmapped].map { |event| event.command_type.name })
  end

  def test_enqueue_map_does_not_block_by_default
    buffer = ints(1)
    program.add(queue, 1, buffer, 1, event_wait_list: gate)
    event, view = queue.enqueue_map_buffer(buffer, OpenCL::MAP_READ)

    refute_predicate event, :complete?
    open_gate
    event.wait
    assert_equal [2], view.to_a(:int)
    queue.enqueue_unmap_mem_object(buffer, view).wait
  end

  def test_an_invalidating_map_replaces_only_its_range
    buffer = OpenCL.buffer("abcdef")
    _, view = queue.enqueue_map_buffer(buffer, OpenCL::MAP_WRITE_INVALIDATE_REGION, size: 2, blocking_map: true)
    queue.enqueue_unmap_mem_object(buffer, view.write("XY"))

    assert_equal "XYcdef", buffer.read
  end

  def test_two_mappings_of_one_range_end_separately
    buffer = ints(7)
    outer = buffer.map(:read) { |view| [buffer.map(:read, &:to_a), view.to_a] }

    assert_equal [[7], [7]], outer
  end

  def test_a_view_is_host_data
    source = ints(1, 2)
    target = zeros(2)
    source.map(:read) { |view| target.write(view) }
    source.map(:write) { |view| ints(3, 4).read(into: view) }

    assert_equal [[3, 4], [1, 2]], [source.to_a, target.to_a]
  end
end
