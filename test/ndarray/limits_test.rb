# frozen_string_literal: true

require_relative "core_case"

# What happens at the limits of a shape, a kernel, a cache and a device.
class NDArrayLimitsTest < NDArrayCoreCase
  OCLGRIND = { "OCL_ICD_VENDORS" => File.expand_path("../support/oclgrind", __dir__), "CLVERBS_DEVICE" => nil,
               "OCL_ICD_FILENAMES" => nil }.freeze

  isolated "threads may each make their first array at once" do
    arrays = Array.new(6) { |number| Thread.new { (OpenCL.array([number], type: :int) + 1).evaluate } }.map(&:value)

    assert_equal [21], arrays.reduce(:+).to_a
  end

  def test_threads_that_first_use_a_context_at_once_share_its_queue_and_pool
    10.times do
      context = OpenCL.create_context(device)
      firsts = Array.new(3) { Thread.new { [context.queue, NDArray.pool(context)] } }.map(&:value)

      assert_equal 1, firsts.uniq.size
    end
  end

  def test_a_setting_that_means_nothing_raises
    assert_error(ArgumentError, "CLVERBS_TUNING", "gpu") { fresh_context("CLVERBS_TUNING" => "tpu") }
    assert_error(ArgumentError, "CLVERBS_POOL", "never") { fresh_context("CLVERBS_POOL" => "off") }
    context = fresh_context("CLVERBS_POOL" => " Never ")

    assert_equal [[1], 4], [array([1], context:).then { @kept = _1 }.to_a, NDArray.pool(context).lent_bytes]
  end

  def test_an_array_has_at_most_eight_dimensions
    a = counting(*[2] * 8)

    assert_equal [*0...256].each_slice(2).map(&:sum), a.sum(axis: 7).to_a.flatten
    assert_error(OpenCL::ShapeError, "8 dimensions") { a[:new] }
    assert_error(OpenCL::ShapeError, "8 dimensions") { a.reshape(1, *a.shape) }
    assert_error(OpenCL::ShapeError, "8 dimensions") { counting(2, 2)[a % 2] }
  end

  def test_matrices_are_multiplied_in_stacks_of_eight_dimensions
    a = counting(2, 1, 1, 1, 1, 1, 2, 2)

    assert_values [[[2, 3], [6, 11]], [[46, 55], [66, 79]]], a.matmul(a)
  end

  def test_a_shape_with_too_many_elements_to_count_is_refused
    column = NDArray.ones([1 << 40, 1])

    assert_error(OpenCL::ShapeError, "too many") { NDArray.ones([1 << 40, 1 << 40]) }
    assert_error(OpenCL::ShapeError, "too many") { column + column.transpose }
    assert_error(OpenCL::ShapeError, "too many") { column.matmul(column.transpose) }
  end

  def test_an_array_that_no_buffer_holds_raises_when_it_is_stored_and_is_still_an_operand
    huge = NDArray.ones(1 << 50, type: :int) + 1

    assert_error(OpenCL::Error::INVALID_BUFFER_SIZE, 4 << 50) { huge.evaluate }
    assert_equal [6, 6], (huge[-2..] * 3).to_a
  end

  def test_more_results_than_a_kernel_has_arguments_are_evaluated_together
    x = array([1, 2, 3])
    factors = 1..(device.max_parameter_size / 8)

    assert_equal factors.map { [_1, 2 * _1, 3 * _1] }, OpenCL.evaluate(*factors.map { x * _1 }).map(&:to_a)
  end

  def test_a_hundred_pending_readers_of_an_array_keep_their_values_when_it_is_assigned_to
    a = counting(100, 2)
    doubled = Array.new(100) { a[_1] * 2 }
    a[50] = -1

    assert_equal [*0...200].map { _1 * 2 }, doubled.flat_map(&:to_a)
    assert_equal [98, 99, -1, -1, 102, 103], a[49..51].to_a.flatten
  end

  # Each shape has a plan of its own, and together they have more operations than the cache keeps.
  def test_expressions_are_right_after_the_cache_of_plans_has_overflowed
    sizes = [*100...700, 100]
    [counting(700), counting(700, 1)].each do |a|
      totals = sizes.map { |size| 40.times.reduce(a[...size]) { |x, _| x + 1 }.to_a.flatten.sum }

      assert_equal sizes.map { (40...(_1 + 40)).sum }, totals
    end
  end

  { "little local memory" => { "OCLGRIND_LOCAL_MEM_SIZE" => "512" },
    "small work-groups" => { "OCLGRIND_MAX_WGSIZE" => "6" } }.each do |lack, limit|
    isolated "kernels fit a device with #{lack}", env: -> { need_program("oclgrind") || OCLGRIND.merge(limit) } do
      values = Array.new(600) { random.rand(-99..99) }
      a = array(values)

      assert_equal [values.sum, values.sort], [a.sum, a.sort.to_a]
      assert_equal values.each_index.map { values[.._1].sum }, a.cumsum.to_a
      assert_equal [[2] * 9] * 9, NDArray.ones([9, 2]).matmul(NDArray.ones([2, 9])).to_a
      assert_in_delta 0.5, NDArray.random(600, seed: 1).mean, 0.1
    end

    isolated "kernels along an axis fit a device with #{lack}",
             env: -> { need_program("oclgrind") || OCLGRIND.merge(limit) } do
      rows = Array.new(65) { Array.new(67) { random.rand(-99..99) } }
      a = array(rows)

      assert_equal rows.transpose.map { _1.index(_1.min) }, a.argmin(axis: 0).to_a
      assert_equal rows.map { |row| row.map { _1 - row.max } }, (a - a.max(axis: 1, keepdims: true)).to_a
      assert_equal rows.map { |row| row.each_index.map { row[.._1].sum } }, a.cumsum(axis: 1).to_a
      assert_equal rows.first(3).map(&:sort), a[...3].sort(axis: 1).to_a
      assert_values rows.product(rows).map { |row, other| row.zip(other).sum { |x, y| x * y } }, a.matmul(a.transpose)
    end
  end
end
