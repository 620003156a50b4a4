# frozen_string_literal: true

require_relative "matmul_case"

# The rules of `matmul`, at sizes whose products the compiler makes.
class MatmulTest < MatmulCase
  Tunings::NAMES.each do |tuning|
    define_method("test_awkward_sizes_and_transposed_views_when_tuned_for_a_#{tuning}") do
      [[2, 3, 4], [9, 1, 9], [33, 17, 31], [7, 259, 15]].each do |m, k, n|
        assert_every_layout numbers(m, k), numbers(k, n), type: :float, context: tuned(tuning)
      end
    end

    define_method("test_doubles_keep_their_precision_when_tuned_for_a_#{tuning}") do
      skip "#{device.name} has no doubles" unless doubles?
      assert_product numbers(13, 21, range: 0..(2**23)), numbers(21, 19, range: 0..(2**23)),
                     type: :double, context: tuned(tuning)
    end

    define_method("test_integers_wrap_when_tuned_for_a_#{tuning}") do
      { char: 8, long: 64 }.each do |type, bits|
        half = 2**(bits - 1)
        left, right = [[13, 21], [21, 19]].map { |shape| numbers(*shape, range: -half...half) }

        assert_wraps left, right, half, type:, context: tuned(tuning)
      end
    end

    define_method("test_stacks_broadcast_when_tuned_for_a_#{tuning}") do
      [[2, 3, 2], [9, 5, 11]].product(STACKS) do |(m, k, n), (a, b)|
        assert_product numbers(*a, m, k), numbers(*b, k, n), type: :float, context: tuned(tuning)
      end
    end
  end

  def test_a_stack_of_transposed_views
    left = numbers(3, 9, 5)
    right = numbers(3, 5, 11)
    view = floats(left.map(&:transpose)).transpose(0, 2, 1)

    assert_equal product(left, right), view.matmul(floats(right)).to_a
  end

  def test_slices_and_expressions_are_operands
    left = numbers(6, 5)
    right = numbers(4, 3)
    expected = product(left[1..].map { |row| row[1..] }, right.map { |row| row.map { _1 * 2 } })

    assert_equal expected, floats(left)[1.., 1..].matmul(floats(right) * 2).to_a
    assert_equal product(left[2..], left[1..]), floats(left)[2..].matmul(floats(left)[1..]).to_a
  end

  def test_a_vector_is_a_row_on_the_left_and_a_column_on_the_right
    stack = numbers(2, 3, 4)
    row = numbers(3)
    column = numbers(4)

    assert_equal stack.map { product([row], _1).first }, floats(row).matmul(floats(stack)).to_a
    assert_equal stack.map { product(_1, [column].transpose).flatten }, floats(stack).matmul(floats(column)).to_a
    assert_equal inner(row, row), floats(row).matmul(floats(row))
  end

  def test_matrices_of_one_row_or_column_keep_their_axes
    [[1, 4, 3], [3, 4, 1], [1, 4, 1]].each do |m, k, n|
      assert_product numbers(m, k), numbers(k, n), type: :float, context: own
    end
  end

  def test_a_product_with_a_vector_wraps_in_the_operands_type
    result = multiply([[100, 100], [1, 2]], [2, 1], type: :uchar, context: own)

    assert_equal [:uchar, [300 % 256, 4]], [result.element_type, result.to_a]
  end

  def test_types_are_promoted
    result = OpenCL.array([[1, 2], [3, 4]], type: :short, context: own).matmul(floats([[0.5, 0], [0, 0.25]]))

    assert_equal [:float, [[0.5, 0.5], [1.5, 1.0]]], [result.element_type, result.to_a]
  end

  def test_masks_give_whether_any_pair_is_true
    result = (floats([[1] * 256, [0] * 256]) > 0.5).matmul(floats([[1, 0]] * 256) > 0.5)

    assert_equal [:bool, [[1, 0], [0, 0]]], [result.element_type, result.to_a]
  end

  def test_infinity_stays_in_its_own_row
    left = numbers(9, 5, range: 1..9).tap { _1[1][0] = Float::INFINITY }

    Tunings::NAMES.each { assert_product left, numbers(5, 9, range: 1..9), type: :float, context: tuned(_1) }
  end

  def test_empty_operands
    assert_equal [[0] * 3] * 2, blank_product([2, 0], [0, 3]).to_a
    assert_equal [0, 3], blank_product([0, 2], [2, 3]).shape
    assert_equal [0, 2, 4], blank_product([0, 2, 3], [1, 3, 4]).shape
    assert_equal 0, blank_product([0], [0])
  end

  def test_mismatched_shapes_are_named
    [[[2, 3], [4, 5]], [[3], [4]], [[2, 3], [2]], [[2, 3, 4], [5, 4, 3]]].each do |left, right|
      assert_error(OpenCL::ShapeError, left.inspect, right.inspect) { blank_product(left, right) }
    end
    assert_error(TypeError, "Integer") { floats([1]).matmul(2) }
  end

  def test_dot_is_a_sum_of_products_or_else_matmul
    left, right = Array.new(2) { numbers(3, 3) }

    assert_equal inner(left[0], right[0]), floats(left[0]).dot(floats(right[0]))
    assert_equal left.zip(right).map { |a, b| inner(a, b) }, floats(left).dot(floats(right), axis: 1).to_a
    assert_equal product(left, right), floats(left).dot(floats(right)).to_a
    assert_error(OpenCL::ShapeError, "[1]", "[3]") { floats([1]).dot(floats(left[0])) }
  end

  private

  def tuned_kernel? = false
  def own = tuned(:cpu)
  def floats(data) = OpenCL.array(data, type: :float, context: own)
  def blank_product(*shapes) = shapes.map { OpenCL::NDArray.zeros(_1, context: own) }.reduce(:matmul)
end
