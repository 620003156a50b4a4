# frozen_string_literal: true

# Whole array programs, written as a NumPy user would, beside the compilers on a GPU and NumPy and JAX on a CPU. The
# amount is how many times smaller than its full size a program is run.
{
  programs: %i[jacobi2d heat3d softmax standardize kmeans logistic mlp nbody black_scholes power_iteration transpose
               short_rows row_sort small_ode],
  more_programs: %i[attention sobel lattice_boltzmann monte_carlo conjugate_gradient viterbi]
}.each do |suite, programs|
  Bench.suite suite, implementations: %i[clverbs torch_compile jax], workers: :programs, cold_caches: true do
    compilers = %i[torch_compile jax]
    on_cpu = { amount: 16, implementations: %i[clverbs numpy jax], targets: [] }

    programs.each do |name|
      row name, name.to_s,
          unit: "ms", sized: true, rounds: 5, warm_up: 6, has_checksum: true,
          targets: [target(:<=, 2, of: compilers)], on_cpu:
    end

    geometric_mean :"#{suite}_mean", "Geometric mean",
                   unit: "ms", sized: true, targets: [target(:<=, 1, of: compilers)],
                   on_cpu: { targets: [target(:<=, 0.5, of: :numpy), target(:<=, 1.25, of: :jax)] }

    geometric_mean :"#{suite}_first_step", "First step with cold caches, geometric mean",
                   of: :first_step, unit: "ms", targets: [target(:<=, 1, of: :jax)], on_cpu: { targets: [] }
  end
end
