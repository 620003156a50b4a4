# frozen_string_literal: true

peers = %i[c pyopencl opencl_ruby_ffi]

# Blocking transfers between a device buffer and host memory that already exists and has been touched.
Bench.suite :transfers, implementations: [:clverbs, *peers] do
  bulk = { unit: "GB/s", amount: 256 << 20 }

  row :upload, "256 MiB String up", **bulk, rounds: 7, targets: [target(:>=, 4, of: peers)]
  row :download, "256 MiB String down", **bulk, rounds: 7, targets: [target(:>=, 2.5, of: peers)]
  row :pinned_upload, "256 MiB pinned up", **bulk, rounds: 3
  row :pinned_download, "256 MiB pinned down", **bulk, rounds: 3
end
