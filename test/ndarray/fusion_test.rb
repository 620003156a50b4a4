# frozen_string_literal: true

require_relative "cost_case"

# What elementwise expressions cost.
class NDArrayFusionTest < NDArrayCostCase
  COUNT = 1 << 16
  BYTES = 4 * COUNT

  def test_an_expression_is_one_kernel_and_one_result
    x, y, z = [1, 2, 3].map { filled(_1, COUNT) }
    result = nil

    assert_no_kernel { result = (2.5 * x) + (y * z) - 1 }
    assert_equal 3 * BYTES, held_bytes
    assert_one_kernel { assert_values [2.5 + (2 * 3) - 1] * COUNT, result }
    assert_equal 4 * BYTES, held_bytes
  end

  def test_an_expression_fuses_into_a_reduction
    x, y = [2, 3].map { filled(_1, COUNT) }

    assert_includes 1..2, cost { assert_equal 7 * COUNT, ((x * y) + 1).sum }[:launches]
    assert_operator held_bytes, :<, 3 * BYTES
  end

  def test_a_loop_with_changing_scalars_compiles_once
    x = filled(1, 3)
    spent = cost { (1..20).each { |n| assert_equal [n + 0.5] * 3, ((x * n) + 0.5).to_a } }

    assert_equal({ builds: 1, launches: 20 }, spent)
  end

  # Sizes that fill no vector, just one, or several, have kernels of their own.
  def test_a_loop_with_changing_sizes_stops_compiling
    first, later = [2..101, 102..251].map do |sizes|
      cost { sizes.each { |n| assert_equal [n + 0.5] * n, ((filled(1, n) * n) + 0.5).to_a } }
    end

    assert_includes 1..4, first[:builds]
    assert_equal [100, { builds: 0, launches: 150 }], [first[:launches], later]
  end

  # Written out as a tree, this would have 2^500 leaves.
  def test_a_shared_subexpression_is_computed_once
    x = filled(3, 10)
    spent = cost do
      500.times { x = (x + x) * 0.5 }

      assert_equal [3] * 10, x.to_a
    end

    assert_includes 1..4, spent[:builds]
  end

  def test_a_sum_of_more_arrays_than_a_kernel_has_arguments
    assert_equal [(1..600).sum] * 3, (1..600).map { filled(_1, 3) }.reduce(:+).to_a
  end

  def test_expressions_that_differ_only_in_what_they_share_get_their_own_kernels
    x, y = [2, 3].map { filled(_1, 1) }

    assert_equal [[8], [9], [7]], [(x * y) + x, (x * y) + y, (x * x) + y].map(&:to_a)
  end

  def test_several_arrays_are_evaluated_by_one_kernel_and_only_once
    x = filled(1, 2)
    results = nil

    assert_one_kernel { results = OpenCL.evaluate(x + 1, x * 5) }
    assert_no_kernel { assert_equal [[2, 2], [5, 5]], OpenCL.evaluate(*results).map(&:to_a) }
    assert_error(TypeError, "NDArray") { OpenCL.evaluate(x, 1) }
  end
end
