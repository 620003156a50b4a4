# frozen_string_literal: true

# `clverbs info` and clinfo, each from the start of its process to the end.
Bench.suite :info, implementations: %i[clverbs clinfo], workers: :info do
  targets = [target(:<=, 120, above: :clinfo)]

  row :info_human, "`clverbs info`", unit: "ms", targets:, on_cpu: { targets: }
  row :info_raw, "`clverbs info --raw`", unit: "ms", targets:, on_cpu: { targets: }
end
