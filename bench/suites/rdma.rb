# frozen_string_literal: true

# RDMA writes of 64 bytes between two queue pairs of one process. Each post has completed before the next is made. The
# rounds are short and many, because an emulator's speed wanders.
Bench.suite :rdma, implementations: %i[clverbs c pyverbs], machine: Bench::RDMAMachine, workers: :verbs do
  settings = { unit: "µs", rounds: 101, warm_up: 3 }
  beat_pyverbs = target(:<, 1, of: :pyverbs)

  row :post_and_poll, "Post a write and poll", amount: 256, targets: [beat_pyverbs], **settings

  # Both scripts get an object for each completion. Only clverbs builds its request anew each time.
  row :write_and_wait, "`post_write` and `wait`", amount: 256, targets: [beat_pyverbs], **settings

  row :post_batch, "Post 64 writes and poll", amount: 16, targets: [target(:<=, 1.1, of: :c), beat_pyverbs], **settings
end
