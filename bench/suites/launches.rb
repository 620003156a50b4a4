# frozen_string_literal: true

# A kernel too small to take any time, so that what remains is the cost of asking for it. Every launch sets three
# arguments and makes an event, and the clock stops when the queue has finished.
Bench.suite :launches, implementations: %i[clverbs c pyopencl opencl_ruby_ffi] do
  row :launch, "Launch",
      unit: "µs", amount: 10_000, targets: [target(:<=, 1.1, of: :c), target(:<, 1, of: :pyopencl)]

  row :launch_and_wait, "Launch and wait",
      unit: "µs", amount: 3_000, targets: [target(:<=, 1.15, of: :c)]
end
