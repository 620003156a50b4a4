# frozen_string_literal: true

require "test_helper"

class TransfersTest < ClverbsTest
  def test_transfers_do_not_block_by_default_and_return_their_events
    buffer = context.create_buffer(4)
    target = blank(4)
    events = [queue.enqueue_write_buffer(buffer, "abcd", event_wait_list: gate),
              queue.enqueue_read_buffer(buffer, target)]

    assert_equal [false, false], events.map(&:complete?)
    open_gate
    queue.finish
    assert_equal "abcd", target
    assert_equal(%w[WRITE_BUFFER READ_BUFFER], events.map { |event| event.command_type.name })
  end

  def test_each_blocking_option_returns_a_finished_event
    buffer = context.create_buffer(4)
    [%i[blocking blocking abcd], %i[blocking_write blocking_read wxyz]].each do |on_write, on_read, text|
      target = blank(4)

      assert_predicate queue.enqueue_write_buffer(buffer, text.name, on_write => true), :complete?
      assert_predicate queue.enqueue_read_buffer(buffer, target, on_read => true), :complete?
      assert_equal text.to_s, target
    end
  end

  def test_the_default_size_is_the_buffers_less_the_offset
    buffer = OpenCL.buffer("abcdef")
    target = +"......"
    queue.enqueue_write_buffer(buffer, "XYZ!!!", offset: 4)
    queue.enqueue_read_buffer(buffer, target, offset: 2, blocking: true)

    assert_equal "cdXY..", target
  end

  def test_options_may_be_a_positional_hash_and_nil_means_unset
    target = blank(3)
    options = { blocking: true, offset: nil, size: nil, event_wait_list: nil }.freeze
    queue.enqueue_read_buffer(OpenCL.buffer("abc"), target, options)

    assert_equal "abc", target
  end

  def test_the_module_functions_do_what_the_methods_do
    own_queue = OpenCL.create_command_queue(context, device)
    first, second = Array.new(2) { OpenCL.create_buffer(context, 4) }
    target = blank(4)
    OpenCL.enqueue_write_buffer(own_queue, first, "abcd")
    OpenCL.enqueue_copy_buffer(own_queue, first, second)
    OpenCL.enqueue_read_buffer(own_queue, second, target)
    OpenCL.finish(own_queue)

    assert_equal "abcd", target
  end

  def test_copy_takes_offsets_and_defaults_to_what_fits_both_buffers
    source = OpenCL.buffer("abcdef")
    target = OpenCL.buffer("........")
    queue.enqueue_copy_buffer(source, target, src_offset: 1, size: 2)
    queue.enqueue_copy_buffer(source, target, dst_offset: 5)

    assert_equal "bc...abc", target.read
  end

  def test_an_overlapping_copy_is_refused
    buffer = OpenCL.buffer("abcdef")

    assert_raises(OpenCL::Error::MEM_COPY_OVERLAP) { queue.enqueue_copy_buffer(buffer, buffer, dst_offset: 1, size: 3) }
  end

  def test_fill_takes_a_typed_value_a_string_or_a_plain_number
    buffer = zeros(6)
    queue.enqueue_fill_buffer(buffer, 9)
    queue.enqueue_fill_buffer(buffer, OpenCL::Int2.new(1, 2), offset: 8, size: 8)
    queue.enqueue_fill_buffer(buffer, [-3].pack("l"), offset: 20)

    assert_equal [9, 9, 1, 2, 9, -3], buffer.to_a
  end

  def test_fill_takes_an_array_for_a_buffer_of_vectors
    buffer = zeros(2, :float3)
    queue.enqueue_fill_buffer(buffer, [1, 2, 3])

    assert_equal [[1.0, 2.0, 3.0]] * 2, buffer.to_a
  end

  def test_fill_stops_at_the_last_whole_pattern
    buffer = OpenCL.buffer(".......")
    queue.enqueue_fill_buffer(buffer, "ab")

    assert_equal "ababab.", buffer.read
  end

  def test_fill_refuses_patterns_that_it_cannot_use
    assert_raises(OpenCL::Error::INVALID_VALUE) { queue.enqueue_fill_buffer(zeros(3), "abc") }
    assert_raises(OpenCL::Error::INVALID_VALUE) { queue.enqueue_fill_buffer(zeros(3), "") }
    assert_raises(TypeError) { queue.enqueue_fill_buffer(context.create_buffer(8), 1) }
  end

  def test_a_large_transfer_arrives_whole
    data = random.bytes((20 * MIB) + 3)

    assert_bytes data, context.create_buffer(data.bytesize).write(data).read
  end
end
