# frozen_string_literal: true

require "test_helper"
require "support/box"

class RectanglesTest < ClverbsTest
  GRID = "abcdefghijkl"

  def test_a_rectangle_is_read_without_gaps_by_default
    target = blank(4)
    event = queue.enqueue_read_buffer_rect(OpenCL.buffer(GRID), target, [2, 2],
                                           buffer_origin: [1, 1], buffer_row_pitch: 4, blocking_read: true)

    assert_equal %w[fgjk READ_BUFFER_RECT], [target, event.command_type.name]
  end

  def test_a_rectangle_is_written_from_data_without_gaps_by_default
    buffer = OpenCL.buffer(GRID)
    event = queue.enqueue_write_buffer_rect(buffer, "1234", [2, 2, 1],
                                            buffer_origin: [2, 0, 0], buffer_row_pitch: 4, blocking_write: true)

    assert_predicate event, :complete?
    assert_equal "ab12ef34ijkl", buffer.read
  end

  def test_a_column_is_copied_to_another_of_the_same_buffer
    buffer = OpenCL.buffer(GRID)
    queue.enqueue_copy_buffer_rect(buffer, buffer, [1, 3, 1], dst_origin: [2, 0, 0], src_row_pitch: 4, dst_row_pitch: 4)

    assert_equal "abadefehijil", buffer.read
  end

  def test_an_overlapping_copy_is_refused
    buffer = OpenCL.buffer(GRID)

    assert_raises(OpenCL::Error::MEM_COPY_OVERLAP) do
      queue.enqueue_copy_buffer_rect(buffer, buffer, [2, 2], dst_origin: [1, 0], src_row_pitch: 4, dst_row_pitch: 4)
    end
  end

  def test_reading_into_an_array_leaves_the_elements_outside_the_rectangle
    target = [9, 9, 9, 9]
    queue.enqueue_read_buffer_rect(ints(1, 2), target, [4, 2, 1], host_row_pitch: 8).wait

    assert_equal [1, 9, 2, 9], target
  end

  def test_any_box_is_read_under_either_set_of_option_names
    each_case(%w[buffer host], %w[src dst]) do |source, target, region, options, expected|
      queue.enqueue_read_buffer_rect(OpenCL.buffer(source), target, region, options).wait

      assert_equal expected, target, [region, options].inspect
    end
  end

  def test_any_box_is_written_under_either_set_of_option_names
    each_case(%w[host buffer], %w[src dst]) do |source, target, region, options, expected|
      buffer = OpenCL.buffer(target)
      queue.enqueue_write_buffer_rect(buffer, source, region, options)

      assert_equal expected, buffer.read, [region, options].inspect
    end
  end

  def test_any_box_is_copied
    each_case(%w[src dst]) do |source, target, region, options, expected|
      buffer = OpenCL.buffer(target)
      queue.enqueue_copy_buffer_rect(OpenCL.buffer(source), buffer, region, options)

      assert_equal expected, buffer.read, [region, options].inspect
    end
  end

  def test_any_box_is_refused_when_either_side_is_one_byte_short
    each_case(%w[src dst], spare: 0) do |source, target, region, options|
      [[source, target.chop], [source.chop, target]].each do |from, to|
        next if from.empty? || to.empty?

        [
          -> { queue.enqueue_read_buffer_rect(OpenCL.buffer(from), to, region, options) },
          -> { queue.enqueue_write_buffer_rect(OpenCL.buffer(to), from, region, options) },
          -> { queue.enqueue_copy_buffer_rect(OpenCL.buffer(from), OpenCL.buffer(to), region, options) }
        ].each { |call| assert_raises(OpenCL::Error::INVALID_VALUE, [region, options].inspect, &call) }
      end
    end
  end

  private

  # Both sides are exactly as large as their boxes need, or have the +spare+ slice that NVIDIA's driver insists on.
  # +namings+ are the options' prefixes for source and target.
  def each_case(*namings, spare: nvidia? ? 1 : 0)
    rounds(40).times do |round|
      region = Array.new(3) { random.rand(1..4) }
      from, to = boxes = Array.new(2) { Box.around(region, random) }
      source, target = boxes.map { |box| random.bytes(box.reach(region) + (spare * box.slice_pitch)) }
      options = namings[round % namings.size].zip(boxes).flat_map do |side, box|
        %i[origin row_pitch slice_pitch].map { |name| [:"#{side}_#{name}", box[name]] }
      end
      yield source, target, region, options.to_h, to.put(target, region, from.take(source, region))
    end
  end
end
