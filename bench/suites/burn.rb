# frozen_string_literal: true

# The rates that `clverbs burn` holds, beside the peaks of `clverbs bench`. A reply is the time of one byte or
# operation.
Bench.suite :burn, implementations: %i[clverbs peak], workers: :burn do
  once = { warm_up: 0, rounds: 1 }
  memory = { unit: "GB/s", targets: [target(:>=, 0.8, of: :peak)], **once }

  row :burn_arithmetic, "Burn: arithmetic", unit: "GFLOP/s", targets: [target(:>=, 0.9, of: :peak)], **once
  row :burn_write, "Burn: writing memory", **memory
  row :burn_check, "Burn: checking memory", **memory
end
