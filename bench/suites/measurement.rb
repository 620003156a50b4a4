# frozen_string_literal: true

# What recording costs. Throttling is off, so that every visit is timed.
Bench.suite :measurement, implementations: %i[clverbs], workers: :trace do
  anywhere = ->(bound) { { targets: [bound], on_cpu: { targets: [bound] } } }
  region = { unit: "ns", amount: 500_000, **anywhere[target(:<=, 150)] }

  row :idle_region, "A region beyond an empty block, not recording", **region
  row :profiled_region, "A region beyond an empty block, in a profile", **region
  row :traced_region, "A region beyond an empty block, in a trace", **region
  sampling = { unit: "%", **anywhere[target(:<, 2)] }
  row :sampled_ruby, "Slowdown of plain Ruby by a recording that samples", amount: 20, rounds: 75, **sampling
  row :sampled_threads, "The same 200 frames deep, beside 50 waiting threads", amount: 200, rounds: 31, **sampling
  row :traced_kernels, "Slowdown of 1 ms kernels by a trace", unit: "%", amount: 200, targets: [target(:<, 2)]
  row :traced_waits, "The same, each waited for", unit: "%", amount: 200, targets: [target(:<, 2)]
  row :trace_memory, "Peak memory to record and export ten million events",
      unit: "MB", amount: 10_000_000, rounds: 1, warm_up: 0, **anywhere[target(:<, 200)]
end
