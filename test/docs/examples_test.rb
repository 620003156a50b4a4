# frozen_string_literal: true

require "test_helper"

# The programs in examples/.
class ExamplesTest < ClverbsTest
  parallelize_me!

  # For each example, a piece of its computation and a wrong version of it.
  SABOTAGE = {
    "saxpy" => ["y[i] += a", "y[i] -= a"],
    "matrix_product" => ["sum += a_tile", "sum -= a_tile"],
    "reduction" => ["long total = 0", "long total = 1"],
    "blur" => ["at + i * step", "at + step"],
    "measured_pipeline" => ["value * 0.5f", "value * 0.4f"],
    "monte_carlo" => ["(y * y) < 1", "y < 1"],
    "fourier_filter" => ["spectrum).ifft2", "spectrum).fft2"],
    "principal_components" => ["directions.fliplr", "directions.flipud"],
    "mandelbrot" => ["x.square - y.square", "x.square + y.square"]
  }.freeze

  # The sentence embeddings need a model, and have a test of their own. So have the examples of MPI.
  Dir["#{ROOT}/examples/*.rb"].grep_v(/sentence_embeddings|heat_equation|data_parallel_training/).each do |path|
    example = File.basename(path, ".rb")

    define_method("test_#{example}_finds_its_result_correct") do
      outcome = run_ruby(path)

      assert_success outcome
      assert_match(/: correct$/, outcome.stdout)
    end

    define_method("test_#{example}_fails_when_its_kernel_is_wrong") do
      wrong = File.read(path).sub(*SABOTAGE.fetch(example))
      outcome = run_ruby("-e", "eval(#{wrong.dump}, binding, #{path.dump})")

      assert_equal 1, outcome.status&.exitstatus, outcome.to_s
      assert_match(/wrong result/, outcome.stderr)
    end
  end
end
