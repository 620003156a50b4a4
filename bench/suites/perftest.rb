# frozen_string_literal: true

# `clverbs perftest` and the stock programs, each with a server of its own kind and the same flags.
Bench.suite :perftest, implementations: %i[clverbs perftest], machine: Bench::RDMAMachine, workers: :perftest do
  targets = [target(:>=, 0.95, of: :perftest)]
  bandwidth = { unit: "MiB/s", amount: 16 << 20, rounds: 7, targets: }
  rate = { unit: "thousands/s", amount: 5000, rounds: 15, targets: }

  row :write_bandwidth, "`write_bw`, 64 KiB", **bandwidth
  row :read_bandwidth, "`read_bw`, 64 KiB", **bandwidth
  row :write_rate, "`write_bw`, messages of 64 bytes", **rate
  row :send_rate, "`send_bw`, messages of 64 bytes", **rate
end
