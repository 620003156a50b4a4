# frozen_string_literal: true

require_relative "core_case"

class NDArrayExactNumbersTest < NDArrayCoreCase
  BIG = (2**60) + 7
  SIGNS = { eq: :==, ne: :!=, lt: :<, ge: :>= }.freeze

  def test_every_way_of_storing_refuses_what_does_not_fit_and_stores_nothing
    a = array([1, 2, 3], :uchar)
    [-1, 256, 300.5, NAN, INFINITY].each do |bad|
      [-> { a[a > 1] = [0, bad] }, -> { a[a > 1] = bad }, -> { a[1..] = [0, bad] }, -> { a[0] = bad },
       -> { a.fill(bad) }, -> { a.store([0, 0, bad]) }, -> { array([bad], :uchar) },
       -> { NDArray.full(2, bad, type: :uchar) }].each { |store| assert_raises(RangeError, &store) }
    end

    assert_equal [1, 2, 3], a.to_a
  end

  def test_large_integers_are_stored_exactly
    a = array([0, 0, 0], :ulong)
    a[a.eq(0)] = [BIG, (2**64) - 1, 1.0]

    assert_equal [BIG, (2**64) - 1, 1], a.to_a
    assert_equal [(2**64) - 1], OpenCL.array([(2**64) - 1]).to_a
    assert_raises(RangeError) { floats([1e39]) }
  end

  def test_comparisons_between_types_agree_with_ruby
    samples = { long: [-1, BIG, BIG + 1, 2**60, (2**63) - 1], ulong: [0, BIG, 2**63, (2**64) - 1],
                float: [-1.0, 2.0**60, 2.0**63, 2.0**64, NAN], int: [-1, (2**24) + 1] }
    [%i[long ulong], %i[float long], %i[ulong float], %i[int float]].each do |one, other|
      left, right = samples[one].product(samples[other]).transpose
      SIGNS.each do |name, sign|
        assert_equal truths(left.zip(right), sign), array(left, one).send(name, array(right, other)).to_a,
                     [one, other, name]
      end
    end
  end

  def test_comparisons_with_numbers_agree_with_ruby
    { ulong: [0, BIG, (2**64) - 1], char: [-128, 2, 127], float: [2.0**24, 2.0**60] }.each do |type, values|
      [BIG, BIG + 1, -1, 2.5, (2**24) + 1, 2.0**60, 2**70, NAN].product(SIGNS.to_a) do |number, (name, sign)|
        assert_equal truths(values.product([number]), sign), array(values, type).send(name, number).to_a,
                     [type, name, number]
      end
    end
    assert_equal [0], array([BIG], :ulong).eq([BIG + 1]).to_a
  end

  def test_to_narray_is_exact_or_raises
    need_library "narray"

    assert_equal [2.0**60], array([2**60], :long).to_narray.to_a
    assert_error(RangeError, BIG) { array([BIG], :ulong).to_narray }
  end

  def test_a_bound_beyond_the_type_clips_nothing
    assert_equal [[0, 255], [3, 255]], [[-5, 1000], [3, 1000]].map { array([0, 255], :uchar).clip(*_1).to_a }
  end

  def test_arange_leaves_out_the_stop_and_reaches_every_ulong
    assert_values [1, 1.1, 1.2], NDArray.arange(1, 1.3, 0.1), tolerance: 1e-6
    assert_equal [2**63, (2**63) + 1], NDArray.arange(2**63, (2**63) + 2, type: :ulong).to_a
    assert_equal [BIG, BIG + 2, BIG + 4], NDArray.linspace(BIG, BIG + 4, 3, type: :long).to_a
    assert_raises(RangeError) { NDArray.arange(300, type: :uchar) }
    50.times do
      first, count = Array.new(2) { random.rand(1..99) }

      assert_equal count, NDArray.arange(first / 10.0, (first + count) / 10.0, 0.1).size
    end
  end

  def test_a_clone_of_a_frozen_array_has_its_values
    lazy = counting(2) + 1
    clone = lazy.freeze.clone

    assert_equal [true, [1, 2]], [clone.frozen?, clone.to_a]
  end

  Tunings::NAMES.each do |tuning|
    define_method("test_long_sums_and_products_do_not_drift_when_tuned_for_a_#{tuning}") do
      [[10**6, 2], [10**5, 9]].each do |shape|
        x = NDArray.full(shape, 0.1, context: Tunings.context(tuning))
        results = [x.transpose.matmul(x), x.transpose.matmul(x[true, 0]), (x * x).sum(axis: 0),
                   (x * x).cumsum(axis: 0)[-1]]

        results.each { |result| assert_values [shape[0] / 100.0] * result.size, result, tolerance: 1e-5 }
      end
    end
  end

  private

  def truths(pairs, sign) = pairs.map { |one, other| one.send(sign, other) ? 1 : 0 }
end
