# frozen_string_literal: true

# An N-dimensional array in the plainest Ruby, to check device arrays against.
class PlainArray
  class << self
    # The block gives the element at each coordinate.
    def build(shape, &) = new(shape, coordinates(shape).map(&))
    def coordinates(shape) = shape.reduce([[]]) { |heads, n| heads.product([*0...n]).map { |head, i| [*head, i] } }

    # The shape that all of them stretch to, or nil if there is none.
    def broadcast(*shapes)
      sizes = shapes.map(&:size).max.downto(1).map { |axis| shapes.filter_map { _1[-axis] }.uniq - [1] }
      sizes.map { _1.first || 1 } if sizes.all? { _1.size <= 1 }
    end

    # The block is given an element of each array, broadcast.
    def zip(*arrays)
      build(broadcast(*arrays.map(&:shape))) { |coordinate| yield(*arrays.map { _1.at(coordinate) }) }
    end

    # That of a matrix product, by NumPy's rules: a vector's axis is dropped.
    def product_shape(left, right) = [*broadcast(left[...-2], right[...-2]), *left[-2], *(right[-1] if right.size > 1)]
  end

  attr_reader :shape, :elements

  def initialize(shape, elements)
    @shape = shape
    @elements = elements
  end

  def to_a = shape.drop(1).reverse.reduce(elements) { |items, n| items.each_slice(n).to_a }

  def map(&) = PlainArray.new(shape, elements.map(&))
  def reshape(*sizes) = PlainArray.new(sizes, elements)

  # Broadcasts: extra leading coordinates are ignored, as is one along a dimension of 1.
  def at(coordinate)
    elements[shape.zip(coordinate.last(shape.size)).reduce(0) { |offset, (n, i)| (offset * n) + (i % n) }]
  end

  # Takes an Integer, a Range, a stepped range or true for each dimension, and :new between them.
  def [](*indices)
    picks = shape.zip(indices - [:new]).map { |n, index| index == true ? [*0...n] : [*0...n][index] }
    sizes = picks.dup.then { |rest| indices.map { |index| index == :new ? [nil] : rest.shift } }.grep(Array).map(&:size)
    first, *others = picks.map { Array(_1) }
    PlainArray.new(sizes, first.product(*others).map { |coordinate| at(coordinate) })
  end

  # The rows at an array of positions.
  def take(positions)
    rows = elements.each_slice(elements.size / shape.first).to_a
    PlainArray.new(positions.shape + shape.drop(1), positions.elements.flat_map { rows[_1] })
  end

  def transpose(*axes)
    PlainArray.build(shape.values_at(*axes)) { |to| at(Array.new(axes.size) { |axis| to[axes.index(axis)] }) }
  end

  # The block makes one number of each line along the axis.
  def reduce(axis)
    PlainArray.build(shape.take(axis) + shape.drop(axis + 1)) do |rest|
      yield Array.new(shape[axis]) { |i| at(rest.dup.insert(axis, i)) }
    end
  end

  # The block makes a line as long of each line along the axis.
  def along(axis, &)
    lines = reduce(axis, &)
    PlainArray.build(shape) { |to| lines.at(to.take(axis) + to.drop(axis + 1))[to[axis]] }
  end

  def matmul(other)
    rows = (shape.size == 1 ? self[:new, true] : self).then { _1.reduce(_1.shape.size - 1, &:itself) }
    columns = (other.shape.size == 1 ? other[true, :new] : other).then { _1.reduce(_1.shape.size - 2, &:itself) }
    pairs = [rows.reshape(*rows.shape, 1), columns.reshape(*columns.shape.dup.insert(-2, 1))]
    PlainArray.zip(*pairs) { |row, column| row.zip(column).sum { |a, b| a * b } }
              .reshape(*PlainArray.product_shape(shape, other.shape))
  end
end
