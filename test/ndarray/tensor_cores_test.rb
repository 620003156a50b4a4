# frozen_string_literal: true

require "test_helper"

# Large products on the default device, against sums of doubles, which take no tuned kernel. On NVIDIA's GPUs these
# are the tests of the PTX. Anywhere else, the portable kernels pass them.
class TensorCoresTest < ClverbsTest
  NDArray = OpenCL::NDArray

  # Each kind's type, precision, and greatest error as a share of the sum of the terms' magnitudes.
  KINDS = { floats: [:float, :full, 2.0**-20], tf32: [:float, :tf32, 2.0**-10], halves: [:half, :full, 2.0**-10],
            doubles: [:double, :full, 2.0**-48] }.freeze

  KINDS.each do |kind, (type, precision, error)|
    define_method("test_#{kind}_of_awkward_sizes_lying_either_way") do
      sizes.product([false, true], [false, true]) do |(m, k, n), *turned|
        a, b = [[m, k], [k, n]].zip(turned).map do |shape, is_turned|
          is_turned ? noise(shape.reverse, type).transpose : noise(shape, type)
        end

        assert_close a, b, error, precision
      end
    end

    define_method("test_views_of_#{kind}_that_start_anywhere_or_go_backwards") do
      whole = noise([side + 16, side + 16], type)
      # The rubbish beside a view must not reach its sums.
      whole[true, (side + 5)..] = Float::NAN
      [0, 1, 8].each do |start|
        block = whole[start...(start + side - 3), start...(start + side - 3)]

        assert_close block, block.flip(0), error, precision
      end
    end

    define_method("test_small_whole_#{kind}_infinities_and_nan_are_exact") do
      a, b = Array.new(2) { (noise([side, side], :float) * 1.5).round.cast_to(type) }
      a[1, 2] = Float::INFINITY
      a[3, 4] = Float::NAN
      b[5, 6] = -Float::INFINITY
      product = a.matmul(b, precision:)
      exact = sums(a, b)

      assert((product.eq(exact) | (product.isnan & exact.isnan)).all?)
      assert_operator exact.isinf.count_true, :>, side
    end
  end

  def test_floats_of_every_magnitude_keep_their_accuracy
    a, b = Array.new(2) { noise([side, side], :float) }
    tiny = (a * 1e-20 * 1e-20).evaluate
    spread = a * (NDArray.linspace(-40, 40, side, type: :float) * 2).exp

    [[tiny, b * 1e30], [a * 1e37, b * 1e-37], [spread, b], [a.abs + 1000, b.abs + 1000]].each do |left, right|
      assert_close left, right, 2.0**-19
    end
  end

  def test_an_identity_changes_no_bit
    a = noise([side, side], :float)

    assert_equal a, NDArray.eye(side, type: :float).matmul(a)
  end

  def test_a_million_equal_terms_do_not_drift
    a = NDArray.full([32, 1 << 20], 0.1, type: :float)

    assert_in_epsilon 0.01 * (1 << 20), a.matmul(a.transpose)[31, 31].to_f, 1e-5
  end

  def test_an_epilogue_has_the_bits_of_its_own_steps
    x, weights, bias, residual = [[3, side, 70], [70, side], [side], [3, side, side]].map { noise(_1, :float) }
    layer = ->(sums) { ((sums * 0.3) + bias).maximum(0) + residual }
    fused = layer.call(x.matmul(weights))

    assert_match(/\Amatmul_mul_add_maximum_float: .*\n\z/, fused.explain)
    assert_equal layer.call(x.matmul(weights).evaluate), fused
  end

  def test_a_driver_that_refuses_the_ptx_gets_the_portable_kernel
    outcome = run_ruby("-rclverbs", "-e", <<~RUBY, env: { "CLVERBS_TUNING" => "gpu" })
      a = OpenCL::NDArray
      OpenCL.const_get(:Engine).prepend(Module.new do
        def compiler_settings = super.then { _1.merge(tensor_cores: true, prelude: "\#{_1[:prelude]}#define __asm__ @\\n") }
      end)
      product = a.ones([#{side}, #{side}], type: :float).then { _1.matmul(_1, precision: :tf32) }
      p product.explain.include?("tensor cores"), product.evaluate.minmax
    RUBY

    assert_equal "true\n#{[side.to_f] * 2}\n", outcome.stdout, outcome.stderr
  end

  def test_an_unknown_precision_is_refused
    assert_error(ArgumentError, "tf32") { NDArray.eye(2).matmul(NDArray.eye(2), precision: :tf16) }
    assert_error(ArgumentError, "tf32") { NDArray.einsum("ij,jk", NDArray.eye(2), NDArray.eye(2), precision: :tf16) }
  end

  private

  # Of a square product that gives each compute unit a few tiles. Its rows are aligned.
  def side = (Math.sqrt(device.max_compute_units).ceil * 96) + 8

  # In large tiles and in small, aligned and not, and with sums that are cut into parts.
  def sizes = [[side, 104, side], [side - 1, 67, side + 3], [72, 32 * side, 40], [side / 2, 520, side / 2]]

  def noise(shape, type)
    NDArray.random(shape, distribution: :normal, seed: random.rand(1 << 30), type: type == :double ? type : :float)
           .cast_to(type).evaluate
  end

  def sums(left, right) = left.cast_to(:double)[true, true, :new].mulsum(right.cast_to(:double), 1)

  def assert_close(left, right, error, precision = :full)
    product = left.matmul(right, precision:)
    description = "#{left.shape} by #{right.shape}"

    assert_equal tensor_cores?(left.element_type, precision), product.explain.include?("on tensor cores"), description
    assert_equal left.element_type, product.element_type
    assert_operator ((product - sums(left, right)).abs / sums(left.abs, right.abs)).max, :<, error, description
  end

  def tensor_cores?(type, precision)
    has_them = device.extension?("cl_nv_device_attribute_query") && device.compute_capability_major_nv >= 8
    return false if !has_them || ENV["CLVERBS_TENSOR_CORES"] == "never"

    type == :half || precision == :tf32 || device.name.match?(/H[12]00/)
  end
end
