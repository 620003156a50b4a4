# frozen_string_literal: true

require "test_helper"
require "support/plain_array"
require_relative "tunings"

# What the tests of NDArray's core share. Each new expression costs a compile, so they reuse a few.
class NDArrayCoreCase < ClverbsTest
  NDArray = OpenCL::NDArray
  NAN = Float::NAN
  INFINITY = Float::INFINITY

  private

  def array(data, type = :int, **options) = OpenCL.array(data, type:, **options)
  def floats(data, **options) = array(data, :float, **options)
  def counting(*shape) = array([*0...shape.reduce(:*)], shape:)
  def need_doubles = doubles? || skip("#{device.name} has no doubles")
  def fresh_context(env = {}) = Tunings.fresh_context(env)

  # Floats may differ by `tolerance`, relative to the larger of 1 and the expected value. NaN matches only NaN.
  def assert_values(expected, actual, tolerance: 0, about: nil)
    expected, actual = [expected, actual].map { |values| values.to_a.flatten }

    assert_equal expected.size, actual.size, about
    wrong = expected.each_index.find { |i| !close?(expected[i], actual[i], tolerance) }

    assert_nil wrong, -> { "#{about}: element #{wrong} is #{actual[wrong]}, not #{expected[wrong]}" }
  end

  def close?(expected, actual, tolerance)
    return actual.to_f.nan? if expected.to_f.nan?

    expected == actual || (expected.finite? && (expected - actual).abs <= tolerance * [expected.abs, 1].max)
  end

  # Checks many operations in one fused expression, which has a row for each. `table` gives each name a lambda for the
  # arrays and one for plain numbers, which is called on each of `cases`.
  def assert_operations(table, cases, type:, tolerance: 0)
    inputs = cases.transpose.map { |column| array(column * table.size, type) }
    row = array(Array.new(table.size * cases.size) { |i| i / cases.size })
    results = table.values.map { |ours, _| ours.call(*inputs) }
    chosen = results.each_with_index.reduce(results.first) { |rest, (result, i)| row.eq(i).where(result, rest) }

    table.zip(chosen.to_a.each_slice(cases.size)) do |(name, (ours, plain)), actual|
      assert_values cases.map { (plain || ours).call(*_1) }, actual, tolerance:, about: "#{name} of #{type}"
    end
  end
end
