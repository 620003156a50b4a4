# frozen_string_literal: true

# Whole-array operations, as a user of each library writes them. A sample is the mean over as many operations as fill
# 40 ms. Each makes a new result and is finished before the next begins; sum and dot end with the number on the host.
Bench.suite :arrays, implementations: %i[clverbs pyopencl cuda] do
  timing = { unit: "ms", sized: true, rounds: 7, warm_up: 2 }
  beat_pyopencl = target(:<, 1, of: :pyopencl)

  vector_row = lambda do |name, title, on_gpu, **settings|
    row name, "#{title}, 2^26 elements",
        **timing, amount: 1 << 26, targets: [on_gpu], **settings,
                  on_cpu: { title: "#{title}, 2^22 elements", amount: 1 << 22, targets: [beat_pyopencl] }
  end

  # C's figure is the hand-written kernel's.
  vector_row.call :fused, "`2.5*x + y*z - 1`", target(:<=, 1.1, of: :c), implementations: %i[clverbs c pyopencl cuda]
  vector_row.call :add, "`x + y`", target(:<=, 1.1, of: :cuda)
  vector_row.call :sum, "Sum", target(:<=, 1.1, of: :cuda)
  vector_row.call :dot, "Dot", target(:<=, 1.1, of: :cuda)
  vector_row.call :random, "Uniform random", target(:<=, 1.1, of: :cuda)
  vector_row.call :cumsum, "Cumsum", target(:<=, 1.1, of: :cuda)
  vector_row.call :sort, "Sort of 32-bit integers", target(:<=, 1.1, of: :cuda), rounds: 5, warm_up: 1

  # C's figure is CLBlast's.
  row :matmul, "4096² matmul",
      **timing, amount: 4096, targets: [target(:<=, 1, of: :c)], implementations: %i[clverbs c cuda],
                on_cpu: { title: "512² matmul", amount: 512 }

  row :small_add, "`x + y`, 1,000 elements",
      **timing, unit: "µs", amount: 1000, targets: [target(:<=, 1.1, of: :cuda)],
                on_cpu: { targets: [beat_pyopencl] }
end
