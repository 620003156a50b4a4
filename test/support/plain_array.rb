# frozen_string_literal: true

# An N-dimensional array in the plainest Ruby, to check device arrays against.
class PlainArray
  class << self
    # The block gives the element at each coordinate.
    def build(shape, &) = new(shape, coordinates(shape).map(&))
    def coordinates(shape) = shape.reduce([[]]) { |heads, n| heads.product([*0...n]).map { |head, i| [*head, i] } }
  end

  attr_reader :shape, :elements

  def initialize(shape, elements)
    @shape = shape
    @elements = elements
  end

  def to_a = shape.drop(1).reverse.reduce(elements) { |items, n| items.each_slice(n).to_a }

  # Broadcasts: extra leading coordinates are ignored, as is one along a dimension of 1.
  def at(coordinate)
    elements[shape.zip(coordinate.last(shape.size)).reduce(0) { |offset, (n, i)| (offset * n) + (i % n) }]
  end

  # Takes a Range or a stepped range for each dimension.
  def [](*ranges)
    picks = shape.zip(ranges).map { |n, range| [*0...n][range] }
    PlainArray.build(picks.map(&:size)) { |coordinate| at(picks.zip(coordinate).map { |pick, i| pick[i] }) }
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
end
