# frozen_string_literal: true

require "test_helper"
require_relative "tunings"

# For the tests of scans and sorts, whose kernels come in a shape for CPUs and one for GPUs.
module ScanSupport
  def each_tuning = Tunings::NAMES.each { |tuning| yield Tunings.context(tuning), tuning.to_s }

  def numbers(count, range) = Array.new(count) { random.rand(range) }

  # Row-major `values`, with each line along the axis replaced by what the block makes of it.
  def map_lines(values, shape, axis, &)
    stride = shape.drop(axis + 1).reduce(1, :*)
    lines = values.each_slice(shape[axis] * stride).flat_map { |slab| slab.each_slice(stride).to_a.transpose }
    lines.map(&).each_slice(stride).flat_map(&:transpose).flatten
  end

  def running_sums(values)
    sum = 0
    values.map { |value| sum += value }
  end
end
