# frozen_string_literal: true

require "test_helper"
require "support/features"

class SubBuffersTest < ClverbsTest
  include Features

  def test_it_shows_its_part_of_the_parent
    data = random.bytes(3 * alignment)
    parent = OpenCL.buffer(data)
    part = sub_buffer(parent, alignment, 10)

    assert_bytes data.byteslice(alignment, 10), part.read
    assert_equal [10, alignment, parent], [part.size, part.offset, part.associated_memobject]
    assert_nil parent.associated_memobject
  end

  def test_a_kernel_changes_only_that_part
    count = alignment / 4
    parent = zeros(3 * count)
    program.add(queue, 2, sub_buffer(parent, alignment, 8), 7).wait

    assert_equal ([0] * count) + [7, 7] + ([0] * ((2 * count) - 2)), parent.to_a
  end

  def test_rectangles_are_copied_to_and_from_it
    parent = zeros(alignment + 4, :uchar)
    part = sub_buffer(parent, alignment, 4)
    other = OpenCL.buffer("abcd")
    queue.enqueue_copy_buffer_rect(other, part, [2, 2, 1])
    queue.enqueue_copy_buffer_rect(part, other, [1, 2, 1], src_row_pitch: 2)

    assert_equal ["#{blank(alignment)}abcd", "accd"], [parent.read, other.read]
  end

  def test_images_are_copied_to_and_from_it
    need :images
    parent = zeros(alignment + 4, :uchar)
    part = sub_buffer(parent, alignment, 4)
    target = OpenCL.image(width: 1, height: 1)
    queue.enqueue_copy_image_to_buffer(OpenCL.image("abcd", width: 1, height: 1), part)
    queue.enqueue_copy_buffer_to_image(part, target)

    assert_equal ["#{blank(alignment)}abcd", "abcd"], [parent.read, target.read]
  end

  def test_a_native_kernel_sees_only_that_part
    need :native_kernels
    skip "PoCL 7 crashes on a native kernel whose buffer has sub-buffers" if pocl7?
    parent = zeros(alignment + 4, :uchar)
    part = sub_buffer(parent, alignment, 4)
    queue.enqueue_native_kernel(args: [part], mem_list: { part => 0 }) { |_, view| view.write("abcd") }.wait

    assert_bytes "#{blank(alignment)}abcd", parent.read
  end

  def test_it_has_its_parents_element_type
    part = sub_buffer(ints(1, 2, 3), 0, 8)

    assert_equal [:int, [1, 2]], [part.element_type, part.to_a]
  end

  def test_reading_the_parent_comes_after_work_on_it
    parent = ints(1, 2)

    assert_equal [11, 12], read_behind_work(parent, sub_buffer(parent, 0, 8))
  end

  def test_reading_it_comes_after_work_on_the_parent
    parent = ints(1, 2)

    assert_equal [11, 12], read_behind_work(sub_buffer(parent, 0, 8), parent)
  end

  def test_it_takes_flags_of_its_own
    assert_includes sub_buffer(ints(1, 2), 0, 4, flags: OpenCL::Mem::READ_ONLY).flags, OpenCL::Mem::READ_ONLY
  end

  def test_a_misaligned_origin_is_refused
    assert_raises(OpenCL::Error::MISALIGNED_SUB_BUFFER_OFFSET) { sub_buffer(zeros(64), 1, 4) }
  end

  def test_a_sub_buffer_has_none_of_its_own
    assert_raises(OpenCL::Error::INVALID_MEM_OBJECT) { sub_buffer(sub_buffer(zeros(4), 0, 8), 0, 4) }
  end

  def test_a_regions_fields_can_be_set
    region = OpenCL::BufferRegion.new
    region.origin = 0
    region.sz = 2

    assert_equal "ab", OpenCL.buffer("abcd").create_sub_buffer(OpenCL::BUFFER_CREATE_TYPE_REGION, region).read
  end

  private

  def read_behind_work(read, written)
    program.add(queue, 2, written, 10, event_wait_list: gate)
    reader = Thread.new { read.to_a }
    reader.join(0.05)
    open_gate
    reader.value
  end
end
