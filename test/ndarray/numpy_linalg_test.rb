# frozen_string_literal: true

require_relative "numpy_case"

# Linear algebra, by residuals that NumPy works out in doubles, at sizes that fill no panel or tile.
class NDArrayNumPyLinalgTest < NDArrayNumPyCase
  include Tunings

  Linalg = OpenCL::Linalg
  # A residual may be so many roundings of the operands' norms. LAPACK's own results reach 25.
  ROUNDINGS = { device: 20, lapack: 50 }.freeze
  EPSILONS = { float: 2.0**-24, double: 2.0**-53 }.freeze
  SQUARES = [[1, 1], [2, 3, 5, 5], [2, 33, 33], [301, 301]].freeze
  CASES = [%i[float gpu], %i[float cpu], %i[double cpu], %i[complex_float cpu], %i[complex_double gpu]].freeze

  (ENV["EVERY_TYPE"] ? CASES.map(&:first).uniq.product(Tunings::NAMES) : CASES).each do |type, tuning|
    define_method("test_solving_#{type}s_tuned_for_a_#{tuning}") do
      SQUARES.each do |shape|
        a, b = [shape, [shape.last, 3]].map { noise(_1, type, tuning) }

        assert_small "norm(a @ b - c) / norm(a) / norm(b)", a, Linalg.solve(a, b), b
        assert_small "norm(a @ b - eye(a.shape[-1])) / norm(a) / norm(b)", a, Linalg.inv(a)
        triangles = a + (NDArray.eye(shape.last, context: a.context) * 20)

        assert_small "norm(triu(a) @ b - c) / norm(c)", triangles, Linalg.solve_triangular(triangles, b), b
      end
    end

    define_method("test_factoring_#{type}s_tuned_for_a_#{tuning}") do
      [*SQUARES, [70, 37], [2, 37, 70]].each do |shape|
        a = noise(shape, type, tuning)
        p, l, u = Linalg.lu(a)
        positive = a.matmul(a.conj.swapaxes(-2, -1)) + NDArray.eye(shape[-2], context: a.context)

        assert_small "norm(b @ c - a) / norm(a) / 5", a, p.matmul(l), u
        assert_equal [l.tril, u.triu, true], [l, u, l.abs.max <= (a.complex? ? 1.5 : 1)]
        assert_small "norm(b - linalg.cholesky(a)) / norm(b) / 5", positive, Linalg.cholesky(positive.tril)
      end
    end
  end

  %i[float complex_double].product([[2, 7, 4], [3, 9], [1, 1]]) do |type, shape|
    define_method("test_decomposing_#{type}s_of_shape_#{shape.join("_")}") do
      a = noise(shape, type, :cpu)
      u, s, vh = Linalg.svd(a, full_matrices: false)
      hermitian = a.matmul(a.conj.swapaxes(-2, -1))
      values, vectors = Linalg.eigh(hermitian.tril)

      [Linalg.qr(a), Linalg.qr(a, mode: :complete), [u * s[:rest, :new, true], vh]].each do |left, right|
        assert_small "norm(b @ c - a) / norm(a)", a, left, right, by: :lapack
      end
      [Linalg.qr(a, mode: :complete).first, *Linalg.svd(a).values_at(0, 2), u, vectors].each do |unitary|
        assert_small "norm(a.conj().swapaxes(-2, -1) @ a - eye(a.shape[-1])) / norm(a)", unitary, by: :lapack
      end
      assert_small "norm(b - linalg.svd(a, compute_uv=False)) / norm(b)", a, Linalg.svdvals(a), by: :lapack
      assert_small "norm(a @ c - c * b[..., None, :]) / norm(a)", hermitian, values, vectors, by: :lapack
      assert_small "norm(b - linalg.eigvalsh(a)) / norm(b)", hermitian, Linalg.eigvalsh(hermitian), by: :lapack
    end
  end

  def test_least_squares_are_the_shortest_also_where_the_rank_is_short
    tall = noise([9, 3], :double, :cpu)
    [tall, tall.transpose, tall.concatenate(tall * 2, axis: 1), noise([6, 4], :complex_float, :cpu)].each do |a|
      b = noise([a.shape.first], a.element_type, :cpu)

      assert_small "norm(c - linalg.lstsq(a, b, None)[0]) / norm(c) / 5", a, b, Linalg.lstsq(a, b), by: :lapack
    end
  end

  def test_a_fit_of_many_floats_keeps_its_small_singular_values
    years = NDArray.linspace(1990, 2020, 100_000, type: :float)

    assert_values [-3000, 2], Linalg.lstsq(NDArray.stack([years.new_ones, years], axis: 1), (years * 2) - 3000),
                  tolerance: 1e-6
    assert_equal [1, 0], Linalg.lstsq([[1, 0], [0, 0]], [1, 1], rcond: -1).to_a
  end

  def test_one_matrix_takes_a_stack_of_right_sides
    a, b = [[5, 5], [2, 3, 5, 4]].map { noise(_1, :double, :cpu) }

    assert_small "norm(a @ b - c) / norm(a) / norm(b)", a, Linalg.solve(a, b), b
    assert_equal [2, 3, 2, 4], Linalg.lstsq(a[true, ..1], b).shape
  end

  def test_lu_pivots_as_scipy_does
    a = noise([67, 67], :double, :gpu)

    assert_small "norm(b - scipy.linalg.lu(a)[0])", a, Linalg.lu(a).first
  end

  doubles = { kinds: %i[signed], shapes: [[2, 4, 4]] }
  compare("[linalg.det(a / 3 + 9 * eye(4)[::-1]), *linalg.slogdet(a + 9j * eye(4))]", **doubles) do |a|
    [Linalg.det((a / 3.0) + (NDArray.eye(4, context: a.context).flipud * 9)),
     *Linalg.slogdet(a + (NDArray.eye(4, type: :double, context: a.context) * 9i))]
  end
  compare("[scipy.linalg.solve_triangular(a / 1, b / 1, lower=True, unit_diagonal=True)]",
          kinds: %i[signed], shapes: [[4, 4], [4]], empty: false) do |a, b|
    Linalg.solve_triangular(a, b, lower: true, unit_diagonal: true)
  end
  compare("[linalg.norm(a, p, 1) for p in (None, 0, 1, 3, inf, -inf)] + [linalg.norm(a), linalg.norm(a, None, 0, 1)]",
          kinds: %i[signed complex], empty: false) do |a|
    [*[nil, 0, 1, 3, INFINITY, -INFINITY].map { Linalg.norm(a, _1, axis: 1) }, Linalg.norm(a),
     Linalg.norm(a, axis: 0, keepdims: true)]
  end
  compare("[linalg.norm(a, p, (2, 0)) for p in ('fro', 'nuc', 1, -1, 2, -2, inf)]",
          kinds: %i[signed], empty: false) do |a|
    [:fro, :nuc, 1, -1, 2, -2, INFINITY].map { Linalg.norm(a, ord: _1, axis: [2, 0]) }
  end

  Tunings::NAMES.each do |tuning|
    define_method("test_a_bad_matrix_is_named_tuned_for_a_#{tuning}") do
      stack = floats([[[2, 1], [1, 2]], [[1, 2], [2, 4]], [[1, 2], [2, 1]]], context: tuned(tuning))
      { "the matrix at [1] is singular" => -> { Linalg.solve(stack, [1, 1]) },
        "the matrix is singular" => -> { Linalg.inv(stack[0] * 0) },
        "the matrix at [1] is not positive definite" => -> { Linalg.cholesky(stack) },
        "the matrix is not positive definite" => -> { Linalg.cholesky(stack[0] * NAN) },
        "the matrix at [0] has a NaN or an infinity" => -> { Linalg.svd(stack / 0) } }.each do |message, call|
        assert_equal message, assert_raises(Linalg::Error, &call).message
      end

      assert_values [3, 0, -3], Linalg.det(stack), tolerance: 1e-6
      assert_values [NAN, NAN], Linalg.solve(stack[0] * floats([1, NAN], context: stack.context), [1, 1])
    end
  end

  def test_extreme_numbers_do_not_overflow_on_the_way
    assert_in_epsilon 5e30, Linalg.norm(floats([3e30, 4e30])), 1e-6
    assert_in_epsilon 5e-30, Linalg.norm(floats([3e-30, 4e-30])), 1e-6
    assert_in_epsilon 1, Linalg.norm(floats([1, 100]), -20), 1e-6
    assert_equal [3, 0], [Linalg.norm(floats(-3)), Linalg.norm(NDArray.zeros(0, 3), 2)]
    assert_in_epsilon 7, Linalg.det(array([1e-160, 7e-163, 1e160, 1e163], :double).diag), 1e-12
    assert_in_epsilon(-1, Linalg.det(array([1e200, 1e200, -1e-200, 1e-200], :double).diag), 1e-12)
  end

  def test_empty_matrices_and_stacks
    empty, none = [[0, 0], [0, 3, 3]].map { NDArray.zeros(_1) }

    assert_equal [1, [0, 0], [0, 3, 3], [0, 3], [3, 0]],
                 [Linalg.det(empty), Linalg.inv(empty).shape, Linalg.cholesky(none).shape, Linalg.eigvalsh(none).shape,
                  Linalg.solve(NDArray.eye(3), NDArray.zeros(3, 0)).shape]
    assert_equal [[1, 0], [0, 1]], Linalg.svd(NDArray.zeros(2, 0)).first.to_a
  end

  def test_shapes_that_do_not_fit_are_refused_and_operands_are_left_alone
    a = floats([[0, 2], [4, 0]])
    b = floats([2, 8])

    [-> { Linalg.det(b) }, -> { Linalg.inv(counting(2, 3)) }, -> { Linalg.solve(a, [1, 2, 3]) },
     -> { Linalg.solve(a, 1) },
     -> { Linalg.solve(a.tile(2, 1, 1), NDArray.ones(3, 2, 1)) }].each { assert_raises(OpenCL::ShapeError, &_1) }
    assert_raises(ArgumentError) { Linalg.norm(b, :nuc) }
    assert_equal [[2, 1], [[0, 2], [4, 0]], [2, 8]], [Linalg.solve(a, b), a, b].map(&:to_a)
  end

  def test_lapack_can_be_interrupted_and_the_script_then_ends
    outcome = run_ruby("-rclverbs", "-e", <<~RUBY)
      a = OpenCL::NDArray.random([40, 500, 500], seed: 1)
      decomposing = Thread.new { OpenCL::Linalg.svd(a) }
      sleep 0.01 until Dir["/proc/self/task/*/comm"].any? { File.read(_1).include?("LAPACK") rescue false }
      sleep 0.2
      p decomposing.kill.value
    RUBY

    assert_success outcome
    assert_equal "nil\n", outcome.stdout
  end

  def test_a_fork_beside_lapack_leaves_both_processes_working
    outcome = run_ruby("-rclverbs", "-e", <<~RUBY, env: { "OPENBLAS_NUM_THREADS" => "2" })
      a = OpenCL::NDArray.random([6, 400, 400], type: :double, seed: 1)
      expected = OpenCL::Linalg.svdvals(a)
      decomposing = Thread.new { OpenCL::Linalg.svdvals(a) }
      Process.wait(fork { exit }) while decomposing.alive?
      p (decomposing.value - expected).abs.max < 1e-9
    RUBY

    assert_equal "true\n", outcome.stdout, outcome.to_s
  end

  private

  def noise(shape, type, tuning)
    part = type.end_with?("float") ? :float : :double
    real, imag = Array.new(2) do
      NDArray.random(shape, type: part, distribution: :normal, seed: random.rand(1 << 30), context: tuned(tuning))
    end
    type == part ? real : NDArray.complex(real, imag)
  end

  # The arrays have one precision, and NumPy is given them as doubles.
  def assert_small(residual, *arrays, by: :device)
    parts = arrays.map { _1.real.element_type }.uniq
    wide = arrays.map { _1.cast_to(_1.complex? ? :complex_double : :double) }
    answer = ask(residual.gsub("norm(", "linalg.norm("), wide).fetch(:results).first

    assert_equal 1, parts.size, residual
    assert_operator [answer[:data]].pack("H*").unpack1("d"), :<, ROUNDINGS[by] * EPSILONS[parts.first],
                    "#{residual} of #{arrays.map(&:shape)}"
  end
end
