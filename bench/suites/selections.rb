# frozen_string_literal: true

# Operations whose addresses depend on the data, timed as the arrays suite's are. The positions are 64-bit, and are
# spread evenly over a table of floats that is 64 times shorter.
Bench.suite :selections, implementations: %i[clverbs cuda] do
  { histogram: "Histogram in 256 bins", gather: "Gather", scatter_add: "Scatter-add",
    select_by_mask: "Selection by a mask", median: "Median" }.each do |name, title|
    row name, "#{title}, 2^26 elements",
        unit: "ms", sized: true, rounds: 7, warm_up: 2, amount: 1 << 26, targets: [target(:<=, 1.1, of: :cuda)],
        on_cpu: { title: "#{title}, 2^22 elements", amount: 1 << 22, targets: [] }
  end
end
