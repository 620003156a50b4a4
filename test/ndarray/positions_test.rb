# frozen_string_literal: true

require_relative "core_case"

# What comparing small arrays with NumPy's cannot show of positions: refusals, crowds, and tiny values.
class NDArrayPositionsTest < NDArrayCoreCase
  include Tunings

  def test_a_bad_position_raises_and_nothing_is_written
    a = counting(2, 3)
    [[0, 3], [-4, 0], array([0, 2**63], :ulong), array([1, -128], :char)].each do |bad|
      writes = [-> { a[true, bad] = 9 }, -> { a.scatter_add(bad, 9, axis: 1) },
                -> { a.put_along_axis([bad.to_a], 9, 1) }]
      reads = [-> { a[true, bad] }, -> { a.at([0, 1], bad) }, -> { a.take(bad, axis: 1) }]

      (writes + reads).each { assert_match(/outside axis 1 of/, assert_raises(IndexError, &_1).message) }
    end

    assert_match(/6 is outside the shape/, assert_raises(IndexError) { a.put([0, 6], 9) }.message)
    assert_raises(OpenCL::ShapeError) { a[[0, 1]] = [1, 2] }
    assert_raises(RangeError) { a[[0]] = 2**40 }
    assert_equal [[0, 1, 2], [3, 4, 5]], a.to_a
  end

  def test_positions_are_checked_again_once_they_have_changed
    a = counting(3)
    positions = array([0, 1])
    a.scatter_add(positions, 1)
    positions[[1]] = 3

    assert_raises(IndexError) { a.scatter_add(positions, 1) }
  end

  def test_words_that_numpy_and_numo_take_differently_raise_and_name_both
    cube = counting(2, 3, 4)
    matrix = counting(2, 2)
    [-> { matrix[[0, 1], [1, 0]] }, -> { cube[0, true, [1, 2]] }, -> { cube.diagonal }, -> { cube.trace },
     -> { matrix.diag }, -> { matrix.outer(matrix) }, -> { matrix.inner(matrix) }].each do |words|
      message = assert_raises(IndexError, ArgumentError, &words).message

      assert_match(/NumPy.*Numo|Numo.*NumPy/, message)
    end
  end

  def test_what_is_no_position_is_refused
    a = counting(2, 3)

    [-> { a[true, [0.5]] }, -> { a.take([true, false]) }, -> { a[:rest, 0, :rest] }, -> { a[[0], "1"] },
     -> { a[true, true, [0]] }, -> { a.at([0], [0], [0]) }, -> { a.sum(0, 0) }, -> { a.sum(0..2) }].each do |call|
      assert_raises(IndexError, &call)
    end
    assert_match(/not an index/, assert_raises(IndexError) { a[0.5..] }.message)
    assert_match(/called :uchar/, assert_raises(ArgumentError) { a.cast_to(:uint8) }.message)
    assert_raises(OpenCL::ShapeError) { a[true, [true, false]] }
    assert_raises(FrozenError) { a.freeze.scatter_add([0], 1) }
  end

  def test_integers_take_numbers_and_ranges_take_runs
    a = counting(2, 3)

    assert_equal [5, 4, [1, 5], [[3, 4, 5]], [2, 5]],
                 [a.take(-1), a.at(1, 1), a.at(0..1, 1..).to_a, a[-1.., :*].to_a, a[:rest, 2].to_a]
  end

  def test_a_few_positions_of_a_strided_view_take_no_copy_of_it
    context = fresh_context("CLVERBS_TUNING" => "cpu")
    a = NDArray.arange(600_000, type: :int, context:).reshape(-1, 3).evaluate
    flipped = a.flip
    flipped[[0, -1, 0]] = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    a[1.., 1].scatter_add([0, 0], 10)

    assert_equal [[[7, 8, 9], [5, 24, 3]], [9, 6]], [flipped[[0, -2]].to_a, a[[-1, 0], 0].to_a]
    assert_operator NDArray.pool(context).then { _1.lent_bytes + _1.idle_bytes }, :<, 1.2 * a.byte_size
  end

  def test_threads_that_add_to_other_narrow_elements_lose_nothing
    sums = NDArray.zeros(3, type: :short).wait
    Array.new(3) { |place| Thread.new { 30.times { sums.scatter_add([place], 1) } } }.each(&:join)

    assert_equal [30] * 3, sums.to_a
  end

  def test_repeating_has_the_limits_of_any_array
    tall = counting(2, *[1] * 7)

    assert_equal [[0, 1, 0, 1], [0, 0, 1, 1]], [tall.tile(2, *[1] * 7), tall.repeat(2, axis: 0)].map { _1.flatten.to_a }
    assert_raises(OpenCL::ShapeError) { counting(3).repeat([(2**63) - 1, (2**63) - 1, 4]) }
    assert_raises(OpenCL::ShapeError) { NDArray.stack([counting(1, 2), counting(2)]) }
  end

  def test_a_scatter_leaves_earlier_expressions_alone_and_shows_in_views
    a = counting(2, 3)
    doubled = a * 2
    column = a[true, 1]
    column.scatter_add([1, 1], 10)
    a.transpose[[2]] = 0

    assert_equal [[[0, 1, 0], [3, 24, 0]], [[0, 2, 4], [6, 8, 10]]], [a.to_a, doubled.to_a]
  end

  Tunings::NAMES.each do |tuning|
    define_method("test_crowded_positions_tuned_for_a_#{tuning}") do
      places = Array.new(100_003) { random.rand(5000) }
      positions, numbers = [places, [*0...places.size]].map { array(_1, context: tuned(tuning)) }
      last, counts, sums = %i[int long float].map { NDArray.zeros(5000, type: _1, context: tuned(tuning)) }
      last[positions] = numbers

      assert_equal places.each_with_index.to_h.values_at(*0...5000).map(&:to_i), last.to_a
      assert_equal places.tally.values_at(*0...5000).map(&:to_i), counts.scatter_add(positions, 1).to_a
      assert_equal counts * 0.5, sums.scatter_add(positions, 0.5)
      assert_equal counts.reshape(-1, 10).sum(0), (positions % 10).bincount
    end

    define_method("test_a_long_mask_with_empty_and_full_stretches_tuned_for_a_#{tuning}") do
      truths = [0, 0.02, 1, 0.5, 0].flat_map { |share| Array.new(17_003) { random.rand < share } } << true
      mask = array(truths, :bool, context: tuned(tuning))
      places = truths.each_index.select { truths[_1] }

      assert_equal places, mask.where.to_a
      assert_equal places.map(&:-@), (-NDArray.arange(mask.size, context: mask.context))[mask].to_a
    end

    define_method("test_tiny_values_are_added_tuned_for_a_#{tuning}") do
      skip "the device has no subnormal floats" unless device.single_fp_config.include?(OpenCL::FP_DENORM)
      sums = NDArray.zeros(2, context: tuned(tuning)).scatter_add([1, 1, 1], 2.0**-140)

      assert_equal [0, 3 * (2.0**-140)], sums.to_a
    end

    define_method("test_long_products_tuned_for_a_#{tuning}") do
      factors = Array.new(70_001) { random.rand(3000).zero? ? 3 : [1, -1].sample(random:) }
      products = factors.each_with_object([1]) { |factor, all| all << (all.last * factor) }.drop(1)
      wrapped = products.pack("q*").unpack("q*")
      a = array(factors, context: tuned(tuning))

      assert_equal [wrapped, wrapped.last], [a.cumprod.to_a, a.prod]
      assert_equal wrapped, a[true, :new].tile(3).evaluate.cumprod(0)[true, 2].to_a
    end
  end
end
