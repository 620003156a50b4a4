# frozen_string_literal: true

require "test_helper"
require_relative "tunings"

# The base of the tests of matrix products. Each says by `tuned_kernel?` which way its products are to be made.
class MatmulCase < ClverbsTest
  include Tunings

  # The axes before the last two, on the left and on the right.
  STACKS = [[[3], [3]], [[2, 1], [3]], [[], [2, 3]], [[2, 3], []], [[2], [1, 1]], [[2, 1, 3], [2, 2, 1]]].freeze

  private

  def multiply(*operands, **options) = operands.map { OpenCL.array(_1, **options) }.reduce(:matmul)

  # Small whole numbers, whose sums are exact in any order.
  def numbers(extent, *rest, range: -9..9)
    Array.new(extent) { rest.empty? ? random.rand(range) : numbers(*rest, range:) }
  end

  def inner(left, right) = left.zip(right).sum { |a, b| a * b }
  def depth(nested) = nested.is_a?(Array) ? 1 + depth(nested.first) : 0

  def product(left, right)
    case depth(left) <=> depth(right)
    when 1 then left.map { product(_1, right) }
    when -1 then right.map { product(left, _1) }
    else depth(left) == 2 ? rows_by_columns(left, right.transpose) : pairwise(left, right)
    end
  end

  def rows_by_columns(rows, columns)
    rows.map(&Hash.new { |known, row| known[row] = columns.map { |column| inner(row, column) } })
  end

  def pairwise(left, right)
    Array.new([left.size, right.size].max) { |i| product(left[i % left.size], right[i % right.size]) }
  end

  def assert_result(expected, result)
    assert_equal tuned_kernel?, result.explain.include?("matmul"),
                 "whether a tuned kernel makes the #{result.shape} product"
    assert expected == result.to_a, "the #{result.shape} product differs"
  end

  def assert_product(left, right, **options) = assert_result(product(left, right), multiply(left, right, **options))

  # For a type that holds `-half...half`.
  def assert_wraps(left, right, half, **options)
    result = multiply(left, right, **options)

    assert_equal options[:type], result.element_type
    assert_result product(left, right).map { |row| row.map { |sum| ((sum + half) % (2 * half)) - half } }, result
  end

  def assert_every_layout(left, right, **options)
    expected = product(left, right)
    lefts, rights = [left, right].map do |rows|
      [OpenCL.array(rows, **options), OpenCL.array(rows.transpose, **options).transpose]
    end

    lefts.product(rights) { |a, b| assert_result expected, a.matmul(b) }
  end
end
