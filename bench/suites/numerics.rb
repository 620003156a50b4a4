# frozen_string_literal: true

# Matrix products, Fourier transforms and factorisations, beside PyTorch on a GPU and NumPy on a CPU. They are timed as
# the arrays suite's operations are. The amount is a side, or a length.
Bench.suite :numerics, implementations: %i[clverbs cuda], workers: :numerics do
  # Each has the title, the amount and the most that it may take of the peer's time: on a GPU, and on a CPU.
  {
    float_product: [["Product of 4096² floats", 4096, 1], ["Product of 1024² floats", 1024, 1.5]],
    double_product: [["Product of 4096² doubles", 4096, 1.25], ["Product of 1024² doubles", 1024, 1.5]],
    tf32_product: [["Product of 4096² floats in TF32", 4096, 1.75], ["Product of 1024² floats in TF32", 1024]],
    half_product: [["Product of 4096² halves", 4096, 1.75], ["Product of 256² halves", 256]],
    layer: [["Product of 4096² floats, with a bias and ReLU", 4096],
            ["Product of 1024² floats, with a bias and ReLU", 1024]],
    odd_product: [["Product of 1000² floats", 1000, 1.25], ["Product of 1000² floats", 1000, 1.5]],
    stacked_product: [["4,096 products of 64²", 4096, 1.25], ["256 products of 64²", 256]],
    long_fft: [["FFT of 2^24", 1 << 24, 1.25], ["FFT of 2^20", 1 << 20, 1]],
    ffts_of_a_power: [["16,384 FFTs of 1,024", 16_384, 1.25], ["1,024 FFTs of 1,024", 1024, 1]],
    ffts_of_a_thousand: [["16,384 FFTs of 1,000", 16_384, 1.25], ["1,024 FFTs of 1,000", 1024, 1]],
    square_fft: [["FFT of 4096²", 4096, 1.25], ["FFT of 1024²", 1024, 1]],
    real_ffts: [["16,384 real FFTs of 1,024", 16_384], ["1,024 real FFTs of 1,024", 1024, 1]],
    prime_ffts: [["16,384 FFTs of 1,009", 16_384], ["1,024 FFTs of 1,009", 1024, 1]],
    solve: [["Solve, 4096² floats", 4096, 1.5], ["Solve, 1024² floats", 1024]],
    cholesky: [["Cholesky, 4096² floats", 4096, 2], ["Cholesky, 1024² floats", 1024]]
  }.each do |name, sides|
    gpu, cpu = sides.zip(%i[cuda numpy]).map do |(title, amount, most), peer|
      { title:, amount:, implementations: [:clverbs, peer], targets: most ? [target(:<=, most, of: peer)] : [] }
    end
    row name, gpu[:title], unit: "ms", sized: true, rounds: 7, warm_up: 2, **gpu.except(:title), on_cpu: cpu
  end
end
