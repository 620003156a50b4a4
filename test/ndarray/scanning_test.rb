# frozen_string_literal: true

require_relative "scan_support"

class ScanningTest < ClverbsTest
  include ScanSupport

  def test_cumsum_runs_over_all_elements_and_keeps_the_shape
    each_tuning do |context, tuning|
      [[1], [7], [16, 16], [1793], [3, 11_003]].each do |shape|
        values = numbers(shape.reduce(:*), -(2**31)...(2**31))
        sums = OpenCL.array(values, type: :int, shape:, context:).cumsum

        assert_equal [shape, :long], [sums.shape, sums.element_type]
        assert_equal running_sums(values), sums.to_a.flatten, "#{shape} on #{tuning}"
      end
    end
  end

  def test_cumsum_along_each_axis
    each_tuning do |context, tuning|
      [[3, 4, 5], [2, 2001, 3], [2, 301, 17], [2, 16_500]].each do |shape|
        values = numbers(shape.reduce(:*), -99..99)
        array = OpenCL.array(values, type: :int, shape:, context:)
        shape.each_index do |axis|
          expected = map_lines(values, shape, axis) { |line| running_sums(line) }

          assert_equal expected, array.cumsum(axis:).to_a.flatten, "axis #{axis} of #{shape} on #{tuning}"
        end
      end
    end
  end

  def test_cumsum_of_views_and_masks
    array = OpenCL.array([[1, 2, 3], [4, 5, 6]], type: :int)

    assert_equal [[1, 5], [2, 7], [3, 9]], array.transpose.cumsum(axis: -1).to_a
    assert_equal [[0, 0, 1], [2, 3, 4]], (array > 2).cumsum.to_a
  end

  def test_small_floats_are_not_lost_behind_a_large_one
    each_tuning do |context, tuning|
      values = [2.0**24, *[1.0] * 40_000]
      sums = OpenCL.array(values, type: :float, context:).cumsum

      assert_equal :float, sums.element_type
      assert_in_delta values.sum, sums.to_a.last, 64, tuning
    end
  end

  def test_cumsum_of_nothing_and_of_a_missing_axis
    empty = OpenCL::NDArray.zeros([2, 0], type: :int)

    assert_equal [[[], []]] * 3, ([nil, 0, 1].map { |axis| empty.cumsum(axis:).to_a })
    assert_raises(IndexError) { empty.cumsum(axis: 2) }
  end

  def test_a_mask_selects_elements_and_gives_their_indices
    each_tuning do |context, tuning|
      [[5], [3, 7001]].product([-1, 30, 99]) do |shape, limit|
        values = numbers(shape.reduce(:*), 0..99)
        array = OpenCL.array(values, type: :int, shape:, context:)
        indices = values.each_index.select { |index| values[index] > limit }

        assert_equal indices, (array > limit).where.to_a, "#{shape} above #{limit} on #{tuning}"
        assert_equal values.values_at(*indices), array[array > limit].to_a, "#{shape} above #{limit} on #{tuning}"
      end
    end
  end

  def test_selection_from_a_view_and_from_nothing
    view = OpenCL.array([[1, 2, 3], [4, 5, 6]], type: :int).transpose
    empty = OpenCL::NDArray.zeros([0, 3], type: :int)

    assert_equal [4, 5, 3, 6], view[view > 2].to_a
    assert_equal [0], empty[empty > 2].shape
  end
end
