# frozen_string_literal: true

# `clverbs compare`, from the start of its process to the end. Each node has 8 GPUs, 8 ports and all three reports.
Bench.suite :compare, implementations: %i[clverbs], workers: :compare do
  targets = [target(:<, 2000)]

  row :compare_nodes, "`clverbs compare` of 1,000 nodes",
      unit: "ms", amount: 1000, sized: true, rounds: 5, targets:, on_cpu: { targets: }
end
