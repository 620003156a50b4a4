# frozen_string_literal: true

require_relative "core_case"

# The methods that Numo has and NumPy lacks.
class NDArrayNumoMethodsTest < NDArrayCoreCase
  def test_inplace_stores_each_result_in_the_array
    a = floats([[1, 2], [3, 4]])
    before = a + 0
    result = (10 - (a[1].inplace * 2)) + 1

    assert_equal [[[1, 2], [5, 3]], [[1, 2], [3, 4]]], [a.to_a, before.to_a]
    assert_equal [true, false, [5, 3], 8], [result.inplace?, a.inplace?, result.to_a, result.sum]
    assert_equal [[6, 5], [10, 6]], (a + result).to_a
  end

  def test_inplace_leaves_the_array_alone_in_what_is_not_elementwise
    a = floats([1, 2, 6])

    assert_equal [7, [0, 0, 1], [1, 2, 6]], [a.inplace.var, (2 < a.inplace).to_a, a.to_a] # rubocop:disable Style/YodaCondition
  end

  def test_what_inplace_gives_is_copied_and_taken_like_the_array
    a = floats([2, 4])
    result = a.inplace.fdiv(2)
    [result.dup, result.clone, OpenCL.array(result), Marshal.load(Marshal.dump(result))].each { _1.fill(9) }

    assert_equal [[1, 2], "[1.0,2.0]", [2]], [a.to_a, result.to_json, a[array([0]).inplace + 1].to_a]
  end

  def test_inplace_refuses_a_result_that_does_not_fit
    a = counting(2)

    assert_raises(TypeError) { a.inplace / 0.5 }
    assert_raises(OpenCL::ShapeError) { a.inplace + counting(2, 2) }
    assert_equal [0, 1], a.to_a
  end

  def test_iterators_go_in_row_major_order
    a = counting(2, 2).transpose

    assert_equal [[0, 2, 1, 3], [[0, 0, 0], [2, 0, 1], [1, 1, 0], [3, 1, 1]]], [a.each.to_a, a.each_with_index.to_a]
    assert_equal [[1, 3], [2, 4]], a.map(&:succ).to_a
    assert_equal [[0, 2], [11, 13]], a.map_with_index { |value, row, _| value + (10 * row) }.to_a
    assert_equal [[0, 1], [2, 3]], a.each_over_axis(1).map(&:to_a)
    assert_same(a, a.each(&:itself))
  end

  def test_one_element_is_a_number
    assert_equal [2, 2.5], floats([[2.5]]).then { [_1.to_i, _1.to_f] }
    assert_match(/shape \[2\]/, assert_raises(TypeError) { counting(2).to_f }.message)
  end

  def test_sequences_fill_an_array
    assert_equal [[0, 1, 2], [3, 4, 5]], NDArray.zeros(2, 3).seq.to_a
    assert_equal [5, 3, 1], NDArray.ones(3, type: :uchar).seq(5, -2).to_a
    assert_equal [1, 1 + 2i], NDArray.zeros(2, type: :complex_float).seq(1, 2i).to_a
    assert_equal [1, 3], NDArray.zeros(2, type: :complex_float).seq(1, 2).to_a
    assert_values [2, 8, 32], NDArray.zeros(3).logseq(1, 2, 2), tolerance: 1e-6
    assert_values [1, 10, 100], NDArray.logspace(0, 2, 3), tolerance: 1e-6
    assert_raises(RangeError) { NDArray.zeros(300, type: :uchar).seq }
  end

  def test_random_numbers_fill_an_array
    halves, integers, normal = %i[half int float].map { NDArray.zeros(40_000, type: _1) }

    assert_equal [1, 2 - (2.0**-10)], halves.rand(1, 2).minmax
    assert_equal [0, 4], integers.rand(5).minmax
    assert_values [3, 2], normal.rand_norm(3, 2).then { [_1.mean, _1.stddev] }, tolerance: 0.03
    assert_in_delta 0, (NDArray.zeros(40_000, type: :complex_float).rand.mean - (0.5 + 0.5i)).abs, 0.02
  end

  def test_rounding_to_places_goes_away_from_zero_and_keeps_huge_numbers
    assert_values [0.13, -0.13, 3e38, NAN, INFINITY], floats([0.125, -0.125, 3e38, NAN, INFINITY]).round(2),
                  tolerance: 1e-6
    assert_equal [[-130, 20, 10], [0, 0, 0], [-125, 15, 14]], [-1, -30, 2].map { array([-125, 15, 14]).round(_1).to_a }
    assert_equal [[100, 0], [0, 0], [149, 1]], [-2, -400, 400].map { floats([149, 1]).round(_1).to_a }
  end

  def test_nearly_equal_is_within_a_few_roundings
    others = floats([1.0000002, 1.00001, INFINITY, 1])

    assert_equal [1, 0, 1, 0], floats([1, 1, INFINITY, INFINITY]).nearly_eq(others).to_a
  end

  def test_a_diagonal_is_a_view_and_triangles_have_positions
    a = counting(3, 3)
    a.fliplr.diagonal.store(0)

    assert_equal [[0, 1, 0], [3, 0, 5], [0, 7, 8]], a.to_a
    assert_equal [[1, 2, 5], [3, 6, 7], [0, 4, 8]], [a.triu_indices(1), a.tril_indices(-1), a.diag_indices].map(&:to_a)
  end

  def test_a_mask_selects_and_counts
    mask = array([1, 0, 1], :bool)

    assert_equal [[[0, 2], [1]], [4, 6], 2], [mask.where2.map(&:to_a), mask.mask([4, 5, 6]).to_a, mask.count]
  end

  def test_no_part_of_the_class_hides_a_method_of_another
    [NDArray, NDArray.singleton_class].each do |whole|
      parts = whole.ancestors.take_while { _1 != Object && _1 != Object.singleton_class }
      names = parts.flat_map { _1.instance_methods(false) + _1.private_instance_methods(false) }

      assert_includes names, :eye
      assert_empty names.tally.select { |_, count| count > 1 }.keys
    end
  end

  def test_facts_and_bytes
    a = counting(2, 3)

    assert_equal [2, 6, 24, true, false, true], [a.rank, a.length, a.byte_size, a.contiguous?, a.fortran_contiguous?,
                                                 a.transpose.fortran_contiguous?]
    assert_equal a, a.new_zeros.store_binary(a.to_binary)
  end
end
