# frozen_string_literal: true

# From a file in the page cache to an array on the device. CUDA's figure is NumPy's load and then PyTorch's upload.
Bench.suite :files, implementations: %i[clverbs cuda], workers: :files do
  row :load_npy, "Load a 1 GiB .npy",
      unit: "ms", sized: true, amount: 1 << 30, rounds: 7, targets: [target(:<=, 1, of: :cuda)],
      on_cpu: { title: "Load a 256 MiB .npy", amount: 1 << 28, implementations: %i[clverbs numpy], targets: [] }
end
