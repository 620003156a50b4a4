# frozen_string_literal: true

# What laziness costs as a program of arrays grows: in width, and in length.
Bench.suite :graphs, implementations: %i[clverbs] do
  on_any_device = ->(bound) { { targets: [target(:<=, bound)], on_cpu: { targets: [target(:<=, bound)] } } }

  # The amount is the terms of the smaller graph, each a softmax. Linear planning gives 10.
  row :planning_growth, "Planning of a graph ten times the usual size, over the usual",
      unit: "×", amount: 25, **on_any_device.call(12)

  # A leak of one node in each round would break the bound.
  row :loop_memory_growth, "Memory growth over 100,000 rounds of an array loop",
      unit: "MiB", amount: 100_000, rounds: 1, warm_up: 0, **on_any_device.call(4)
end
