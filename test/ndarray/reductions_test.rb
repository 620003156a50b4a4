# frozen_string_literal: true

require_relative "core_case"

class NDArrayReductionsTest < NDArrayCoreCase
  PLAIN = {
    sum: :sum.to_proc, min: :min.to_proc, max: :max.to_proc, mean: ->(line) { line.sum.fdiv(line.size) },
    argmin: ->(line) { line.index(line.min) }, argmax: ->(line) { line.index(line.max) }
  }.freeze

  def test_the_whole_gives_a_ruby_number_and_the_first_of_equals
    values = Array.new(10_007) { random.rand(-50..50).to_f }
    PLAIN.each do |name, plain|
      result = floats(values).public_send(name)

      assert_instance_of plain.call(values).class, result
      assert_in_delta plain.call(values), result, 1e-5, name
    end
  end

  def test_along_an_axis
    plain = PlainArray.build([3, 37, 5]) { random.rand(-9..9).to_f }
    PLAIN.each do |name, function|
      result = floats(plain.to_a).public_send(name, axis: 1)

      assert_equal [3, 5], result.shape
      assert_values plain.reduce(1, &function), result, tolerance: 1e-6, about: name
    end
  end

  def test_a_negative_axis_and_keepdims
    assert_equal [[3], [12]], counting(2, 3).sum(axis: -1, keepdims: true).to_a
  end

  def test_dot_whole_and_along_an_axis
    a = counting(2, 3)

    assert_equal (0...6).sum { _1 * _1 }, a.flatten.dot(a.flatten)
    assert_equal [(0 * 0) + (1 * 1) + (2 * 2), (3 * 3) + (4 * 4) + (5 * 5)], a.dot(a, axis: 1).to_a
  end

  def test_integer_sums_are_wide
    need_doubles
    largest = (2**31) - 1

    assert_equal 3 * largest, array([largest] * 3).sum
    assert_equal 2, (counting(5) > 2).sum
    assert_equal %i[long double], [counting(2, 3).sum(axis: 1), counting(2, 3).mean(axis: 1)].map(&:element_type)
  end

  def test_nan_wins_and_infinity_counts
    a = floats(Array.new(5000) { |i| [1234, 4000].include?(i) ? NAN : i })

    assert_values [NAN, NAN, 1234, 1234], [a.min, a.max, a.argmin, a.argmax]
    assert_equal [-INFINITY, 0], [floats([-INFINITY] * 3).max, floats([-INFINITY] * 3).argmax]
  end

  # One running total in single precision would stop growing at 2^24.
  def test_a_long_float_sum_stays_accurate
    count = (1 << 25) + 3

    assert_in_epsilon count * 0.1, NDArray.full(count, 0.1, type: :float).evaluate.sum, 1e-4
  end
end
