# frozen_string_literal: true

require "test_helper"

class HostDataTest < ClverbsTest
  def test_arrays_are_converted_by_the_element_type_in_both_directions
    buffer = zeros(3, :short)
    target = [0, 0, 0]
    queue.enqueue_write_buffer(buffer, [1, -2, 3])
    queue.enqueue_read_buffer(buffer, target).wait

    assert_equal [1, -2, 3].pack("s*"), buffer.read
    assert_equal [1, -2, 3], target
  end

  def test_a_string_is_read_into_in_place_and_keeps_the_rest
    target = +"........"
    OpenCL.buffer("abcdef").read(into: target, offset: 1, size: 3)

    assert_equal "bcd.....", target
  end

  def test_a_string_is_measured_in_bytes_whatever_its_encoding
    assert_equal "éé".bytes, zeros(4, :uchar).write("éé").to_a
  end

  def test_an_io_buffer_is_a_source_and_a_target
    source, target = io_buffer { Array.new(2) { IO::Buffer.new(4) } }
    source.set_string("abcd")
    buffer = OpenCL.buffer(source, type: :uchar)
    queue.enqueue_read_buffer(buffer, target).wait

    assert_equal %w[abcd abcd], [buffer.read, target.get_string]
  end

  def test_a_slice_of_an_io_buffer_covers_only_its_part
    whole = io_buffer { IO::Buffer.new(8) }
    # Ruby 3.1 can abort if it collects a slice after its parent.
    HostDataTest.instance_variable_set(:@kept, whole)
    whole.set_string("abcdefgh")
    buffer = zeros(3, :uchar).write(whole.slice(1, 3))
    buffer.read(into: whole.slice(4, 3))

    assert_equal %w[bcd abcdbcdh], [buffer.read, whole.get_string]
  end

  def test_a_memory_view_is_a_source
    need_library "fiddle"
    pointer = Fiddle::Pointer.malloc(8, Fiddle::RUBY_FREE)
    pointer[0, 8] = [5, -6].pack("l*")

    assert_equal [5, -6], zeros(2).write(pointer).to_a
  end

  def test_a_read_only_memory_view_is_not_a_target
    need_library "fiddle"
    pointer = Fiddle::Pointer.malloc(4, Fiddle::RUBY_FREE)
    pointer[0, 4] = "keep"

    assert_raises(FrozenError) { ints(1).read(into: pointer) }
    assert_equal "keep", pointer[0, 4]
  end

  def test_an_narray_gives_its_type_to_the_buffer
    need_library "narray"

    { byte: :uchar, sint: :short, int: :int, sfloat: :float, float: :double }.each do |kind, type|
      buffer = OpenCL.buffer(NArray.public_send(kind, 2, 2).indgen!)

      assert_equal [type, [0, 1, 2, 3]], [buffer.element_type, buffer.to_a]
    end
  end

  def test_an_narray_is_a_source_and_a_target
    need_library "narray"
    buffer = zeros(3, :float)
    target = NArray.sfloat(3)
    queue.enqueue_write_buffer(buffer, NArray.sfloat(3).indgen!(1))
    queue.enqueue_read_buffer(buffer, target).wait

    assert_equal [[1, 2, 3]] * 2, [buffer.to_a, target.to_a]
  end

  def test_a_read_that_cannot_be_stored_raises_from_each_kind_of_wait
    open_gate
    [->(event) { event.wait }, ->(event) { OpenCL.wait_for_events(event) }, ->(_) { queue.finish }].each do |wait|
      target = [0]
      opening = context.create_user_event
      event = queue.enqueue_read_buffer(ints(7), target, event_wait_list: opening)
      target.freeze
      opening.set_status(OpenCL::COMPLETE)

      assert_error(FrozenError, "stored", "Array") { wait.call(event) }
      assert_equal [0], target
    end
  end

  def test_other_objects_are_not_host_data
    [42, :name, Object.new, nil].each do |object|
      assert_raises(TypeError) { queue.enqueue_write_buffer(ints(1), object) }
      assert_raises(TypeError) { queue.enqueue_read_buffer(ints(1), object) }
    end
  end
end
