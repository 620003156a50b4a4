# frozen_string_literal: true

require_relative "core_case"

class NDArrayGeneratorsTest < NDArrayCoreCase
  def axpy = OpenCL::ElementwiseKernel.new("int a, const int *x, int *y", "y[i] += twice(a) * x[i]", preamble: <<~C)
    int twice(int a) { return 2 * a; }
  C

  def test_an_elementwise_kernel_takes_arrays_buffers_and_numbers
    kernel = axpy
    y = counting(1001)
    kernel.call(3, counting(1001) + 1, y)
    buffer = ints(1, 1, 1)
    kernel.call(1, ints(4, 5, 6), buffer, count: 2)
    kernel.call(1, array([]), array([]))

    assert_values Array.new(1001) { _1 + (6 * (_1 + 1)) }, y
    assert_equal [9, 11, 1], buffer.to_a
  end

  def test_an_elementwise_kernel_leaves_earlier_expressions_as_they_were
    y = counting(3)
    before = y + 1
    axpy.call(1, counting(3), y)

    assert_equal [[1, 2, 3], [0, 3, 6]], [before.to_a, y.to_a]
  end

  def test_a_reduction_kernel_maps_and_reduces
    kernel = OpenCL::ReductionKernel.new(type: :long, arguments: "int offset, const int *x", map: "(x[i] + offset) * i")

    [0, 1, 257, 100_003].each { |n| assert_equal (0...n).sum { (_1 + 2) * _1 }, kernel.call(2, counting(n)) }
    assert_equal 7, kernel.call(0, ints(5, 7, 9), count: 2)
  end

  def test_a_reduction_kernel_takes_any_operation
    kernel = OpenCL::ReductionKernel.new(type: :int, arguments: "const int *x", map: "x[i]", reduce: "max(a, b)",
                                         neutral: "INT_MIN")
    values = Array.new(999) { -random.rand(1..1_000_000) }

    assert_equal values.max, kernel.call(array(values))
  end

  def test_mistakes_are_named
    assert_error(ArgumentError, 3, 1) { axpy.call(1) }
    assert_error(TypeError, "x") { axpy.call(1, floats([1]), counting(1)) }
    capture_subprocess_io do
      assert_error(OpenCL::Error, "nonsense") { OpenCL::ElementwiseKernel.new("int *x", "nonsense").call(counting(1)) }
    end
  end
end
