# frozen_string_literal: true

require_relative "core_case"

# Sizes at which kernels take their other shapes: teams, tiles, vectors, runs and parts, none of them filled exactly.
class NDArrayKernelShapesTest < NDArrayCoreCase
  include Tunings

  MATRICES = [[3, 40_003], [40_003, 3], [301, 259], [2051, 37], [5, 9]].freeze
  # The rows, the terms and the columns of products that no tuned kernel takes.
  PRODUCTS = [[9, 20_011, 13], [1031, 7, 35], [37, 301, 11], [1, 3001, 45], [259, 301, 1]].freeze

  Tunings::NAMES.each do |tuning|
    MATRICES.each do |height, width|
      define_method("test_lines_of_#{height}_by_#{width}_tuned_for_a_#{tuning}") do
        rows, a = matrix(height, width, tuning)
        [rows.transpose, rows].each_with_index { |lines, axis| assert_lines(lines, a, axis) }
      end
    end

    PRODUCTS.each do |m, k, n|
      define_method("test_a_product_of_#{m}_by_#{k}_by_#{n}_tuned_for_a_#{tuning}") do
        (rows, a), (columns, b) = [m, n].map { |count| matrix(count, k, tuning) }
        expected = rows.product(columns).map { |row, column| row.zip(column).sum { |x, y| x * y } }

        assert_values expected, a.matmul(b.transpose)
        assert_values expected, a.transpose.dup.evaluate.transpose.matmul(b.transpose.dup.evaluate)
      end
    end

    define_method("test_a_transposed_read_tuned_for_a_#{tuning}") do
      rows, a = matrix(261, 261, tuning)

      assert_values rows.flatten.zip(rows.transpose.flatten).map { |x, y| x - (2 * y) }, a - (2 * a.transpose)
    end

    define_method("test_a_stencil_that_assigns_to_its_input_tuned_for_a_#{tuning}") do
      rows, a = matrix(203, 331, tuning)
      a[1..-2, 1..-2] = a[..-3, 1..-2] - a[1..-2, 2..]
      inside = (1..201).map { |y| [rows[y][0], *(1..329).map { |x| rows[y - 1][x] - rows[y][x + 1] }, rows[y][-1]] }

      assert_values [rows.first, *inside, rows.last], a
    end

    define_method("test_a_broadcast_over_a_few_planes_tuned_for_a_#{tuning}") do
      count = (device.max_compute_units * 1024) + 7
      places = NDArray.arange(count, context: tuned(tuning)).evaluate

      assert_values [2, 3, 5].flat_map { |n| Array.new(count) { n * _1 } }, places * [[2], [3], [5]]
    end

    define_method("test_small_angles_beside_huge_ones_tuned_for_a_#{tuning}") do
      angles = [1e-4, 1e8, 0.25, INFINITY, -3, 2.0**23] * 4
      a = floats(angles, context: tuned(tuning))

      %i[sin cos tan].each { |name| assert_values angles.map(&Math.method(name)), a.send(name), tolerance: 1e-6 }
    end

    define_method("test_a_size_that_happens_to_equal_another_tuned_for_a_#{tuning}") do
      a = NDArray.arange(3 * 40_000 * 8, context: tuned(tuning)).reshape(3, -1, 8).evaluate

      (3..6).each { |width| assert_equal a[2, true, 0...width], a[true, true, 0...width].max(axis: 0) }
    end

    define_method("test_the_first_best_of_a_broadcast_is_found_without_storing_it_tuned_for_a_#{tuning}") do
      (rows, a), (columns, b) = [[301, 1], [1, 259]].map { matrix(*_1, tuning) }
      values = rows.flatten.product(columns.first).map { |x, y| x - y }

      assert_equal values.minmax.map { values.index(_1) }, [(a - b).argmin, (a - b).flatten.argmax]
      written = (a - b).flatten.argmin(keepdims: true).explain.scan(/writes (\d+)/).flatten.sum(&:to_i)

      assert_includes 8..(values.size / 4), written
    end

    define_method("test_the_first_nan_wins_across_parts_tuned_for_a_#{tuning}") do
      values = Array.new(200_003) { |i| [150_001, 190_000].include?(i) ? NAN : -INFINITY }
      a = floats(values, context: tuned(tuning))

      assert_equal [150_001, 150_001, 0, true], [a.argmax, a.argmin, a[...150_000].argmax, a.min.nan?]
    end
  end

  private

  def matrix(height, width, tuning)
    rows = Array.new(height) { Array.new(width) { random.rand(-9..9) } }
    [rows, floats(rows, context: tuned(tuning))]
  end

  def assert_lines(lines, a, axis)
    along = ->(result) { axis.zero? ? result.evaluate.transpose : result }

    assert_values lines.map(&:sum), a.sum(axis:), about: "sum along #{axis}"
    assert_values lines.map { _1.index(_1.min) }, a.argmin(axis:), about: "argmin along #{axis}"
    assert_values lines.map { running_sums(_1) }, along[a.cumsum(axis:)], about: "cumsum along #{axis}"
    assert_values lines.map { centred(_1) }, along[centred_along(a, axis)], about: "nested along #{axis}"
    doubled, sums = (a * 2).then { |terms| OpenCL.evaluate(terms, terms.sum(axis:)) }

    assert_values lines.map { |line| line.map { 2 * _1 } }, along[doubled], about: "terms along #{axis}"
    assert_values lines.map { 2 * _1.sum }, sums, about: "sum of stored terms along #{axis}"
  end

  def running_sums(line) = line.each_with_object([0]) { |value, sums| sums << (sums.last + value) }.drop(1)

  def centred(line)
    top = line.max
    total = line.sum - (top * line.size)
    line.map { |value| value - top - total }
  end

  def centred_along(a, axis)
    below = a - a.max(axis:, keepdims: true)
    below - below.sum(axis:, keepdims: true)
  end
end
