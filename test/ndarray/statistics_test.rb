# frozen_string_literal: true

require_relative "core_case"

# The edges of statistics and counting, and random integers.
class NDArrayStatisticsTest < NDArrayCoreCase
  def test_a_variance_is_right_where_the_mean_is_large
    values = Array.new(50_001) { 8_000_000 + random.rand(-3..3) }
    mean = Rational(values.sum, values.size)

    assert_in_epsilon values.sum { (_1 - mean)**2 } / (values.size - 1), floats(values).var, 1e-4
    assert_equal 0, floats([0.1] * 1000).stddev
  end

  def test_one_element_has_no_variance_unless_ddof_is_zero
    assert_values [NAN, 0], [floats([2]).var, floats([2]).var(ddof: 0)]
  end

  def test_a_median_takes_infinities_and_the_largest_numbers
    rows = floats([[1, INFINITY], [-INFINITY, 1], [-INFINITY, INFINITY], [INFINITY] * 2, [-3e38, 3e38], [2.0**127] * 2])

    assert_values [INFINITY, -INFINITY, NAN, INFINITY, 0, 2.0**127], rows.median(1)
    assert_values [1, -INFINITY], rows[..1].percentile(0, 1)
  end

  def test_bad_arguments_are_named
    a = counting(4)
    { /from 0 to 100, not 101/ => -> { a.percentile([50, 101]) }, /no percentile/ => -> { a[...0].median },
      /cannot count -1/ => -> { (a - 1).bincount }, /ascending/ => -> { a.histogram([2, 1]) },
      /finite/ => -> { floats([1, INFINITY]).histogram }, /too narrow/ => -> { floats([1e20]).histogram },
      /weights of shape/ => -> { a.bincount([1, 2]) }, /twice/ => -> { a.sum(0, axis: 0) },
      /some Integers/ => -> { NDArray.randint(3...3, 1) } }.each do |message, call|
      assert_match message, assert_raises(ArgumentError, &call).message
    end
  end

  Tunings::NAMES.each do |tuning|
    define_method("test_a_histogram_puts_each_edge_in_its_own_bin_and_leaves_nans_out_tuned_for_a_#{tuning}") do
      others = floats([NAN, 0, 1], context: Tunings.context(tuning))
      _, edges = others.histogram(1000, range: 0.1..0.7)

      assert_equal [*[1] * 999, 2], edges.append(others).histogram(1000, range: 0.1..0.7).first.to_a
      assert_equal [[1, 1], [0, 0.5, 1]], others.histogram(2).map(&:to_a)
    end
  end

  def test_bins_that_are_too_narrow_for_floats_have_doubles_for_edges
    need_doubles
    counts, edges = floats([2**24, (2**24) + 2]).histogram(4)

    assert_equal [[1, 0, 0, 1], :double], [counts.to_a, edges.element_type]
  end

  def test_bins_may_be_as_small_or_as_large_as_floats_get
    need_doubles

    assert_equal [20, 550], floats([2.05e-38, 5.505e-37]).histogram(1000, range: 0..1e-36).first.where.to_a
    assert_equal [0, 8, 11], floats([-3e38, 1.2e38, 3e38]).histogram(12).first.where.to_a
    assert_raises(ArgumentError) { array([-1e308, 1e308], :double).histogram(2) }
  end

  def test_the_range_of_signed_integers_does_not_overflow
    assert_equal [255], array([[-128, 127]], :char).ptp(1).to_a
  end

  def test_random_integers_fill_their_range_evenly_and_repeat_for_a_seed
    dice = NDArray.randint(-2..3, [60, 1000], type: :char, seed: 1)

    assert_equal [:char, [60, 1000], [*-2..3]], [dice.element_type, dice.shape, dice.unique.to_a]
    (dice + 2).flatten.bincount.each { assert_in_delta 10_000, _1, 400 }
    assert_equal dice, NDArray.randint(-2...4, [60, 1000], type: :char, seed: 1)
    refute_equal dice, NDArray.randint(-2...4, [60, 1000], type: :char, seed: 2)
    assert_raises(RangeError) { NDArray.randint(0..256, 1, type: :uchar) }
  end

  def test_a_wide_range_does_not_favour_small_integers
    third = 2**62

    assert_in_delta 10_000, NDArray.randint(0...(3 * third), 30_000, type: :ulong, seed: 1).lt(third).sum, 400
    assert_in_delta 15_000, NDArray.randint(-(2**63)...(2**63), 30_000, seed: 1).lt(0).sum, 400
  end

  def test_a_permutation_has_each_number_once
    order = NDArray.permutation(5000, seed: 1).to_a

    assert_equal [*0...5000], order.sort
    assert_in_delta 2500, order.each_cons(2).count { |one, other| one < other }, 100
  end
end
