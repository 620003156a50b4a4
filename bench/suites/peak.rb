# frozen_string_literal: true

# The figures of `clverbs bench` beside the best of clpeak's variants. A reply is the time of one byte, operation or
# launch.
Bench.suite :peak, implementations: %i[clverbs clpeak], workers: :peak do
  rate = { warm_up: 0, targets: [target(:>=, 0.95, of: :clpeak)] }

  row :memory_bandwidth, "Peak memory bandwidth", unit: "GB/s", rounds: 3, **rate
  row :single_flops, "Peak single precision", unit: "GFLOP/s", rounds: 3, **rate
  row :double_flops, "Peak double precision", unit: "GFLOP/s", rounds: 3, **rate
  # clpeak takes half a minute for these.
  row :peak_upload, "Peak host to device", unit: "GB/s", rounds: 1, **rate
  row :peak_download, "Peak device to host", unit: "GB/s", rounds: 1, **rate
  row :launch_latency, "Launch latency", unit: "µs", rounds: 3, warm_up: 0, targets: [target(:<=, 1.05, of: :clpeak)]
end
