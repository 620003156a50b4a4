# frozen_string_literal: true

require "support/numo_stand_in"
require_relative "core_case"

# What comparing small arrays with NumPy's cannot show of the types that are only stored.
class NDArrayHalvesAndComplexTest < NDArrayCoreCase
  include Tunings

  HALF = OpenCL::ElementType[:half]

  Tunings::NAMES.each do |tuning|
    define_method("test_every_half_survives_a_float_tuned_for_a_#{tuning}") do
      bytes = [*0...65_536].pack("S*")
      halves = OpenCL.array(bytes, type: :half, context: tuned(tuning))

      assert_values HALF.unpack(bytes), halves.cast_to(:float)
      assert_values HALF.unpack(bytes), halves.cast_to(:float).evaluate.cast_to(:half)
    end

    define_method("test_a_double_is_rounded_to_a_half_once_tuned_for_a_#{tuning}") do
      need_doubles
      tie = 1 + (2.0**-11)
      values = [tie, tie + (2.0**-40), 65_519.999999, 65_520, (2.0**-25) + (2.0**-60)]
      doubles = array(values * 4, :double, context: tuned(tuning))

      assert_values [1, 1 + (2.0**-10), 65_504, INFINITY, 2.0**-24] * 4, doubles.cast_to(:half)
    end

    define_method("test_large_complex_arrays_tuned_for_a_#{tuning}") do
      rows = Array.new(131) { Array.new(131) { Complex(random.rand(-9..9), random.rand(-9..9)) } }
      z = array(rows, :complex_float, context: tuned(tuning))
      expected = rows.map { |row| rows.transpose.map { |column| row.zip(column).sum { |x, y| x * y } } }

      assert_equal expected, z.matmul(z).to_a
      z[1.., 1..] = z.transpose[1.., 1..] * 1i

      assert_equal rows.transpose.drop(1).map { |row| row.drop(1).map { _1 * 1i } }, z[1.., 1..].to_a
    end
  end

  def test_each_step_with_halves_rounds_but_their_sum_is_a_float
    halves = array([2048, 60_000, 60_000], :half)

    assert_equal [[2048, 60_000, 60_000], 122_048], [(halves + 1 + 1).to_a, halves.sum]
    assert_raises(RangeError) { halves[0] = 65_520 }
    assert_equal [1, 0, 0], halves.lt(array([2049, 60_000, -(2**63)], :long)).to_a
  end

  def test_complex_numbers_are_told_from_ruby_and_shown
    z = OpenCL.array([1, 2.5 - 0.1i], type: :complex_float)

    assert_equal doubles? ? :complex_double : :complex_float, OpenCL.array([1, 1i]).element_type
    assert_equal "#<OpenCL::NDArray: complex_float[2] [1.0+0.0i, 2.5-0.1i]>", z.inspect
    z.imag = [3, 4]
    z.real = 0

    assert_equal [[3i, 4i], 3i], [z.to_a, z[0..0].to_c]
  end

  def test_what_complex_numbers_lack_is_refused
    z = array([1i], :complex_float)

    [-> { z > 1 }, -> { z.max }, -> { z.sort }, -> { z.median }, -> { z % 2 }, -> { z.erf }, -> { z.sign },
     -> { z.cast_to(:float) }, -> { floats([1]).store(z) }, -> { floats([1i]) }, -> { floats([1]).imag = 1 },
     -> { z.maximum(z) }, -> { z.histogram }, -> { z & 1 }].each { assert_raises(TypeError, &_1) }
  end

  def test_a_complex_quotient_does_not_overflow
    z = array([Complex(3e30, 4e30)], :complex_float)

    assert_values [1, 0, 5e30], [*(z / z.dup).to_c.rect, z.abs.to_f], tolerance: 1e-6
  end

  def test_complex_functions_take_huge_and_tiny_parts
    near, huge, both = [Complex(1, 1e-30), Complex(3e38, 1), Complex(3e38, 3e38)].map { array([_1], :complex_float) }

    assert_values [34.88535, Math::PI / 4, Math::PI / 2, 0, 1.902977e19, 7.882388e18, 88.94342, Math::PI / 4],
                  [near.atanh, huge.atan, both.sqrt, both.log].map { _1.to_c.rect }, tolerance: 1e-5
  end

  def test_kernels_take_them_as_halves_and_as_pairs
    halves = array([1, 2, 3], :half)
    z = array([1i, 2i, 3i], :complex_float)
    OpenCL::ElementwiseKernel.new("float2 *z, const half *h", "z[i].x = vload_half(i, h)").call(z[1..], halves)

    assert_equal [1i, 1 + 2i, 2 + 3i], z.to_a
    assert_equal [[0, 1], [1, 2], [2, 3]], OpenCL.buffer(z).to_a
  end

  def test_they_go_to_numo_and_back
    z = array([[1 + 2i, 3]], :complex_float)

    assert_equal [Numo::SComplex, [[1 + 2i, 3]]], z.to_numo.then { [_1.class, _1.to_a] }
    assert_equal [:complex_float, z], OpenCL.array(z.to_numo).then { [_1.element_type, _1] }
    assert_equal [Numo::SFloat, [1.5]], array([1.5], :half).to_numo.then { [_1.class, _1.to_a] }
  end

  def test_they_go_to_narray_and_back
    need_library "narray"
    z = array([1 + 2i, 3], :complex_float)

    assert_equal [z, [1.5]], [OpenCL.array(z.to_narray), array([1.5], :half).to_narray.to_a]
  end
end
