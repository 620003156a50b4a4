# frozen_string_literal: true

# Two ranks on this node, all on the library of `mpiexec`. C has no arrays on a device, so there it reduces host memory.
Bench.suite :mpi, implementations: %i[clverbs c mpi4py], workers: :mpi do
  runs = { warm_up: 0, rounds: 5 }
  quick = [target(:<=, 1.0, of: :mpi4py)]
  short = { unit: "µs", amount: 200_000, targets: quick, on_cpu: { targets: quick }, **runs }
  near_c = [target(:<=, 1.1, of: :c)]
  long = { unit: "ms", amount: 64 << 20, sized: true, **runs }

  row :ping_pong, "An 8-byte String there and back", **short
  row :allreduce_number, "Allreduce of a number", **short
  row :allreduce_host, "Allreduce of 64 MiB of host memory", targets: near_c, on_cpu: { targets: near_c }, **long
  row :allreduce_fresh, "The same into new memory", **long
  row :allreduce_array, "Allreduce of a 64 MiB array",
      targets: [target(:<=, 1.25, of: :c), target(:<, 1.0, of: :mpi4py)], **long, rounds: 3
end
