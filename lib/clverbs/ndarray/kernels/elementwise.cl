// Runs OPERATION for each index i. GPU chooses the shape: see ElementwiseKernel.

kernel void elementwise(const ulong clv_count PARAMETERS) {
#if GPU
  // A whole block has no bounds checks, so the compiler can have all of its loads in flight at once.
  const ulong clv_block = get_group_id(0) * (ulong)(GROUP * SHARE), clv_first = clv_block + get_local_id(0);
  if (clv_block + GROUP * SHARE <= clv_count) {
#pragma unroll
    for (int clv_step = 0; clv_step < SHARE; clv_step++) {
      const ulong i = clv_first + clv_step * GROUP;
      OPERATION;
    }
  } else {
    for (ulong i = clv_first; i < clv_count; i += GROUP) {
      OPERATION;
    }
  }
#else
  const ulong clv_first = get_global_id(0) * (ulong)SHARE, clv_end = min(clv_first + SHARE, clv_count);
  for (ulong i = clv_first; i < clv_end; i++) {
    OPERATION;
  }
#endif
}
