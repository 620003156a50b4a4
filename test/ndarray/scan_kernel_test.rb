# frozen_string_literal: true

require_relative "scan_support"

class ScanKernelTest < ClverbsTest
  include ScanSupport

  # Its parameter has a name that the generated kernels might have wanted.
  def self.scaled_sums
    @scaled_sums ||= OpenCL::ScanKernel.new(type: :int, arguments: "int count, int *x", input: "count * x[i]",
                                            output: "x[i] = item")
  end

  def test_an_operator_need_not_commute
    each_tuning do |context, tuning|
      fill = OpenCL::ScanKernel.new(type: :int, arguments: "const int *x, int *with, int *without", input: "x[i]",
                                    scan: "latest(a, b)", neutral: 0,
                                    output: "with[i] = item;\nwithout[i] = prev_item;",
                                    preamble: "int latest(int a, int b) { return b ? b : a; }", context:)
      [1, 9, 257, 2816, 2817, 35_001].each do |count|
        values = numbers(count, 1..999).map { |value| random.rand < 0.05 ? value : 0 }
        with, without = Array.new(2) { context.buffer(count:, type: :int) }
        fill.call(context.buffer(values, type: :int), with, without)
        expected = values.each_with_object([0]) { |value, seen| seen << (value.zero? ? seen.last : value) }

        assert_equal expected.drop(1), with.to_a, "#{count} on #{tuning}"
        assert_equal expected.first(count), without.to_a, "#{count} on #{tuning}"
      end
    end
  end

  # So wide a type makes tiles small, and so gives spans of several tiles, and more totals than one tile holds.
  def test_a_vector_type_is_scanned_in_place_from_its_neutral_element
    values = Array.new(131_101) { |index| random.rand(-50..50) - (index / 9) - 100 }.reverse
    peak = -Float::INFINITY
    expected = values.map { |value| peak = [peak, value].max }
    each_tuning do |context, tuning|
      peaks = OpenCL::ScanKernel.new(type: :long4, arguments: "long *x", input: "(long4)(x[i])", scan: "max(a, b)",
                                     neutral: "LONG_MIN", output: "x[i] = item.s3", context:)
      x = context.buffer(values, type: :long)
      peaks.call(x)

      assert_equal expected, x.to_a, tuning
    end
  end

  def test_arrays_and_scalars_are_arguments_and_keep_their_earlier_values_in_expressions
    x = OpenCL.array([1, 2, 3, 4], type: :int)
    before = x + 0
    scaled_sums.call(10, x)

    assert_equal [10, 30, 60, 100], x.to_a
    assert_equal [1, 2, 3, 4], before.to_a
  end

  def test_count_limits_the_scan
    x = ints(1, 2, 3, 4)
    scaled_sums.call(1, x, count: 0)
    scaled_sums.call(1, x, count: 3).wait

    assert_equal [1, 3, 6, 4], x.to_a
  end

  def test_segments_start_afresh_and_may_be_interleaved
    rows, columns = Array.new(2) { ints(1, 2, 3, 4, 5, 6) }
    scaled_sums.call(1, rows, segment: 3)
    scaled_sums.call(1, columns, segment: 2, stride: 3)

    assert_equal [1, 3, 6, 4, 9, 15], rows.to_a
    assert_equal [1, 2, 3, 5, 7, 9], columns.to_a
  end

  def test_segments_must_be_whole
    [{ segment: 2 }, { segment: 0 }, { stride: 0 }, { stride: 2 }, { segment: 3, stride: 3 }].each do |layout|
      error = assert_raises(ArgumentError) { scaled_sums.call(1, ints(1, 2, 3), **layout) }

      assert_includes error.message, "3 elements"
    end
  end

  def test_a_mistake_in_the_text_is_reported_at_once
    error = nil
    capture_subprocess_io do
      error = assert_raises(OpenCL::Error) do
        OpenCL::ScanKernel.new(type: :int, arguments: "int *x", input: "misspelt[i]", output: "x[i] = item")
      end
    end

    assert_includes error.message, "misspelt"
  end

  private

  def scaled_sums = self.class.scaled_sums
end
