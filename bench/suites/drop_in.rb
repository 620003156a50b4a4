# frozen_string_literal: true

# One script's text on both gems: each launch makes a Float1, calls set_arg three times and enqueues. It is a suite of
# its own so that no other row is measured with the drop-in loaded.
Bench.suite :drop_in, implementations: %i[clverbs opencl_ruby_ffi] do
  row :old_style, "Old-style launch", unit: "µs", amount: 10_000, targets: [target(:<=, 0.5, of: :opencl_ruby_ffi)]
end
