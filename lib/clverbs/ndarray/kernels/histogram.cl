// Counts `values` in equal bins, in one pass. Each work-group counts its own in local memory first.
//
//   T      the type of the values
//   EDGE   the type of the edges, in which the values are compared
//   BINS   the most bins

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#define LOADS 8

kernel void histogram(global ulong *counts, const uint bins, global const EDGE *restrict edges,
                      global const T *restrict values, const ulong count) {
  local uint seen[BINS];
  for (uint bin = get_local_id(0); bin < bins; bin += get_local_size(0)) seen[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const EDGE low = edges[0], high = edges[bins], scale = bins / (high - low);
  const ulong stride = get_global_size(0);
  for (ulong first = get_global_id(0); first < count; first += LOADS * stride) {
    EDGE held[LOADS];
#pragma unroll
    for (int k = 0; k < LOADS; k++) held[k] = first + k * stride < count ? (EDGE)values[first + k * stride] : NAN;
#pragma unroll
    for (int k = 0; k < LOADS; k++) {
      if (!(held[k] >= low && held[k] <= high)) continue;

      // Rounding may put the guess one bin from where the edges have it.
      const uint guess = min((uint)((held[k] - low) * scale), bins - 1);
      atomic_inc(seen + min(guess - (held[k] < edges[guess]) + (held[k] >= edges[guess + 1]), bins - 1));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint bin = get_local_id(0); bin < bins; bin += get_local_size(0)) if (seen[bin]) atom_add(counts + bin, seen[bin]);
}
