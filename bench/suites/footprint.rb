# frozen_string_literal: true

# What a process pays for using the gem at all.
Bench.suite :footprint, implementations: %i[clverbs] do
  row :require_time, "`require`",
      unit: "ms", rounds: 9, implementations: %i[clverbs opencl_ruby_ffi], targets: [target(:<=, 30)]

  # The bound leaves the allocator some slack, yet a leak of even the smallest block per launch would break it.
  row :memory_growth, "Memory growth over a million dropped launches",
      unit: "MiB", amount: 1_000_000, rounds: 1, warm_up: 0, targets: [target(:<=, 8)]
end
