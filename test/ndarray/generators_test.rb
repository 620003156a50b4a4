# frozen_string_literal: true

require_relative "core_case"

class NDArrayGeneratorsTest < NDArrayCoreCase
  def elementwise(...) = OpenCL::ElementwiseKernel.new(...)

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

  def test_overlapping_views_may_not_both_be_writable
    a = counting(4, 4)
    both = elementwise("int *p, int *q", "p[i] = -1; q[i] = -2")
    assert_error(ArgumentError, "overlapping", "const") { both.call(a[1..], a) }
    both.call(a[true, ..1], a[true, 2..])
    elementwise("int *p, const int *q", "p[i] += q[i]").call(a, a[1..], count: 4)

    assert_equal [[-2, -2, -4, -4], *[[-1, -1, -2, -2]] * 3], a.to_a
  end

  def test_a_view_that_a_kernel_keeps_follows_what_other_kernels_write
    a = array([0, 0, 0, 0])
    clear = OpenCL.build("kernel void clear(global int *x) { x[get_global_id(0)] = 0; }")[:clear].set_arg(0, a[2..])
    program.add(queue, 4, a, 1)
    queue.enqueue_ndrange_kernel(clear, 2)

    assert_equal [1, 1, 0, 0], a.to_a
  end

  def test_a_condition_that_does_not_keep_a_subscript_inside_is_found_out
    ["if (i == 0) return; y[i] += x[i]", "if (x[i]) y[1 + i] = 0", "y[0] = i < 2 ? y[i - 1] : 0"].each do |code|
      kernel = elementwise("const int *x, int *y", code)

      assert_error(OpenCL::ShapeError, /`y\[/, 4) { kernel.call(counting(9999), counting(4)) }
    end
  end

  def test_stencils_test_their_edges_in_any_way
    { "if (i % 2 == 0) y[i] = x[i] + x[i+1]" => [1, 9, 5, 9], "y[i] = i ? x[i] - x[i - 1] : 0" => [0, 1, 1, 1],
      "LAST; y[i] = x[i + 1]" => [1, 2, 3, 9] }.each do |code, expected|
      kernel = elementwise("const int x[], int *y", code, preamble: "#define LAST if (i == 3) return")
      kernel.call(counting(4), y = array([9] * 4))

      assert_equal expected, y.to_a, code
    end
  end

  def test_reductions_and_scans_may_test_their_edges_too
    text = { type: :int, arguments: "int *x" }
    OpenCL::ScanKernel.new(**text, input: "1", output: "if (i) x[i - 1] = item").call(x = counting(3))

    assert_equal [2, 3, 2], x.to_a
    assert_equal 5, OpenCL::ReductionKernel.new(**text, map: "i < 2 ? x[i + 1] : 0").call(x)
  end

  def test_a_subscript_that_would_pass_the_end_is_refused
    assert_error(OpenCL::ShapeError, "y[i]", 2) { axpy.call(1, counting(3), counting(2)) }
    assert_error(OpenCL::ShapeError, "x[i]") { axpy.call(1, ints(1), counting(3), count: 3) }
    { "int *x" => ["x[i + 1] = 0", "x[2*i] = 0", "x[i-1] = 0", "if (i > 0) x[i+1] = 0"],
      "int2 *x" => ["x[i] = 0"] }.each do |list, codes|
      codes.each { |code| assert_raises(OpenCL::ShapeError, code) { elementwise(list, code).call(ints(1, 2)) } }
    end
  end

  def test_reductions_and_scans_check_their_subscripts_too
    arguments = "const int *x, int *y"
    [OpenCL::ReductionKernel.new(type: :int, arguments:, map: "x[i] * y[i]"),
     OpenCL::ScanKernel.new(type: :int, arguments:, input: "x[i]", output: "y[i] = item")].each do |kernel|
      assert_raises(OpenCL::ShapeError) { kernel.call(counting(3), counting(2)) }
    end
  end

  def test_lookup_tables_and_guarded_subscripts_may_be_short
    { "x[i] = t[x[i] % 2]" => [7, 8, 7], "x[i] = t[i / 2] /* not t[i] */" => [7, 7, 8],
      "if (i < 2) x[i] = t[i]" => [7, 8, 2], "if (2 <= i) return; x[i] = t[i]" => [7, 8, 2] }.each do |code, expected|
      elementwise("int *x, const int *t", code).call(x = counting(3), array([7, 8]))

      assert_equal expected, x.to_a, code
    end
  end

  Tunings::NAMES.each do |tuning|
    define_method("test_the_c_is_as_in_any_function_when_tuned_for_a_#{tuning}") do
      context = Tunings.context(tuning)
      z = array([9] * 5, :float, context:)
      OpenCL::ElementwiseKernel.new("float *z /* out, in place */, int n // last", <<~C, context:).call(z, 2)
        if (i == 1) return; // see http://example.org
        if (i == 2) continue;
        z[i] = i - 2; /* signed,
                         // and so below zero */
        #pragma unroll
        for (int k = 0; k < 2; k++) z[i] *= n; // twice
      C

      assert_equal [-8, 9, 9, 4, 8], z.to_a
    end
  end

  def test_anything_but_a_sum_needs_its_neutral
    text = { type: :int, arguments: "const int *x" }

    assert_error(ArgumentError, "neutral") { OpenCL::ReductionKernel.new(**text, map: "x[i]", reduce: "a * b") }
    assert_error(ArgumentError, "neutral") { OpenCL::ScanKernel.new(**text, input: "1", output: "", scan: "min(a, b)") }
    assert_equal 24,
                 OpenCL::ReductionKernel.new(**text, map: "x[i] // it", reduce: "a * b", neutral: 1).call(ints(4, 6))
  end

  def test_a_build_error_shows_the_line_of_the_piece
    capture_subprocess_io do
      assert_error(OpenCL::Error, /^operation:2:8: .*\n.*x\[i\] = oops/) do
        elementwise("int *x", "x[i] = 1;\nx[i] = oops")
      end
    end
  end

  def test_mistakes_are_named
    assert_error(ArgumentError, "get_global_id") { elementwise("int *x", "x[get_global_id(0)] = 0") }
    assert_error(ArgumentError, 3, 1) { axpy.call(1) }
    assert_error(TypeError, "x") { axpy.call(1, floats([1]), counting(1)) }
    capture_subprocess_io do
      assert_error(OpenCL::Error, "nonsense") { OpenCL::ElementwiseKernel.new("int *x", "nonsense").call(counting(1)) }
    end
  end
end
