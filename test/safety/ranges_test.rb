# frozen_string_literal: true

require "test_helper"
require "support/features"

# Promise 1, for rectangles, sub-buffers, mappings and SVM.
class RangesTest < ClverbsTest
  include Features
  parallelize_me!

  INVALID = OpenCL::Error::INVALID_VALUE

  # Offsets and sizes that leave 100 bytes, some only if the sum does not wrap.
  OUTSIDE = [[0, 101], [96, 8], [(2**64) - 8, 16], [16, (2**64) - 8], [2**63, 2**63], [0, 2**62], [-8, 16]].freeze

  isolated "a rectangle that leaves either side is refused" do
    [{ origin: [1, 0, 0] }, { origin: [0, 1, 0] }, { origin: [0, 0, 1] }, { row_pitch: 5 }, { slice_pitch: 20 }]
      .each { |place| assert_rectangle_refused [4, 4, 4], place }
  end

  isolated "an empty rectangle and pitches that fold one onto itself are refused" do
    3.times { |axis| assert_rectangle_refused [0, 1, 1].rotate(axis), {} }
    assert_rectangle_refused [4, 2, 2], { row_pitch: 3 }
    assert_rectangle_refused [4, 2, 2], { slice_pitch: 4 }
  end

  isolated "a rectangle that overflows does not wrap into range" do
    [
      [[1, 5, 1], { row_pitch: 2**62 }], [[1, 1, 5], { slice_pitch: 2**62 }], [[2**32, 2**32, 1], {}],
      [[4, 1, 1], { origin: [0, 2**62, 0] }], [[4, 1, 1], { origin: [0, 0, 2**62] }], [[2**22, 2**21, 2**21], {}],
      [[2, 1, 1], { origin: [(2**64) - 1, 0, 0] }], [[2, 1, 1], { origin: [-1, 0, 0] }], [[1, 2, 1], { row_pitch: -1 }]
    ].each { |region, place| assert_rectangle_refused region, place }
  end

  isolated "a sub-buffer that leaves its parent is refused" do
    parent = zeros(100, :uchar)

    [*OUTSIDE, [alignment, (2**64) - alignment]].each do |origin, size|
      assert_raises(INVALID, [origin, size].inspect) { sub_buffer(parent, origin, size) }
    end
    assert_error(INVALID, 101, 100) { sub_buffer(parent, 0, 101) }
    assert_raises(INVALID, OpenCL::Error::INVALID_BUFFER_SIZE) { sub_buffer(parent, 0, 0) }
  end

  isolated "a sub-buffer gives no way into the rest of its parent" do
    parent = zeros(100, :uchar)
    part = sub_buffer(parent, 0, 8)

    assert_all_raise INVALID, -> { part.write("x" * 9) }, -> { part.map(size: 9) { flunk } },
                     -> { queue.enqueue_write_buffer_rect(part, "x" * 9, [3, 3, 1]) }
    assert_equal blank(100), parent.read
  end

  isolated "a mapping stays inside its buffer and a view inside its mapping" do
    buffer = zeros(100, :uchar)

    OUTSIDE.each do |offset, size|
      assert_all_raise INVALID, -> { buffer.map(offset:, size:) { flunk } },
                       -> { queue.enqueue_map_buffer(buffer, OpenCL::MAP_READ, offset:, size:) }
    end
    zeros(200, :uchar).map(size: 100) do |view|
      OUTSIDE.each { |offset, size| assert_all_raise INVALID, -> { view.read(offset:, size:) } }
      assert_all_raise INVALID, -> { view.write("ab", offset: 99) }, -> { view.slice(96, 8) }
    end
  end

  isolated "SVM commands stay inside both sides" do
    need :svm
    small = context.svm_alloc(100)
    large = context.svm_alloc(200)

    [104, 2**62, (2**64) - 8, -8].each do |size|
      assert_all_raise INVALID, -> { queue.enqueue_svm_memcpy(small, large, size:) },
                       -> { queue.enqueue_svm_memcpy(large, small, size:) },
                       -> { queue.enqueue_svm_memcpy(blank(100), large, size:) },
                       -> { queue.enqueue_svm_memcpy(large, blank(100), size:) },
                       -> { queue.enqueue_svm_memfill(small, "x", size:) },
                       -> { queue.enqueue_svm_memfill(large + 100, "x", size:) },
                       -> { queue.enqueue_svm_map(small, OpenCL::MAP_READ, size:) },
                       -> { queue.enqueue_svm_migrate_mem(small, sizes: [size]) }
    end
    OUTSIDE.each { |offset, size| assert_raises(INVALID) { small.slice(offset, size) } }
    assert_raises(INVALID) { queue.enqueue_svm_memfill(small, "x", pattern_size: 4) }
    assert_raises(OpenCL::Error::MEM_COPY_OVERLAP) { queue.enqueue_svm_memcpy(small + 1, small) }
  end

  isolated "a native kernels buffer must be one of its arguments" do
    need :native_kernels
    buffer = ints(1)

    [[[buffer], 1], [["x"], 0], [[], 0], [[buffer], 2**62]].each do |args, index|
      mem_list = { buffer => index }
      assert_raises(INVALID, ArgumentError) { queue.enqueue_native_kernel(args:, mem_list:) { nil } }
    end
  end

  private

  # +place+ is tried on each side of each command, where that side has 64 bytes and the other has plenty.
  def assert_rectangle_refused(region, place)
    small = zeros(64, :uchar)
    large = zeros(4096, :uchar)
    source, target = %w[src dst].map { |side| place.transform_keys { |name| :"#{side}_#{name}" } }
    assert_all_raise INVALID, -> { queue.enqueue_read_buffer_rect(small, blank(4096), region, source) },
                     -> { queue.enqueue_read_buffer_rect(large, blank(64), region, target) },
                     -> { queue.enqueue_write_buffer_rect(large, "x" * 64, region, source) },
                     -> { queue.enqueue_write_buffer_rect(small, "x" * 4096, region, target) },
                     -> { queue.enqueue_copy_buffer_rect(small, large, region, source) },
                     -> { queue.enqueue_copy_buffer_rect(large, small, region, target) }
    assert_equal blank(64), small.read
  end
end
