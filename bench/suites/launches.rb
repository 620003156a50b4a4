# frozen_string_literal: true

# A kernel too small to take any time, so that what remains is the cost of asking for it. Every launch sets three
# arguments, and the clock stops when the queue has finished.
Bench.suite :launches, implementations: %i[clverbs c pyopencl opencl_ruby_ffi] do
  row :launch, "Launch", unit: "µs", amount: 10_000, targets: [target(:<, 1, of: :pyopencl)]

  # A launch by name always gives an event, but C need not ask for one, and is quickest so.
  row :launch_without_events, "Launch, C without events",
      unit: "µs", amount: 10_000, implementations: %i[clverbs c], targets: [target(:<=, 1.1, of: :c)],
      on_cpu: { targets: [target(:<=, 1.3, of: :c)] }

  row :launch_and_wait, "Launch and wait",
      unit: "µs", amount: 3_000, targets: [target(:<=, 1.15, of: :c)]
end
