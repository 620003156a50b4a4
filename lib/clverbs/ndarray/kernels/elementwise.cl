// Calls clv_operation for each index. GPU chooses the shape: see ElementwiseKernel.

kernel void elementwise(const ulong clv_count PARAMETERS) {
#if GPU
  // A whole block has no bounds checks, so the compiler can have all of its loads in flight at once.
  const ulong clv_block = get_group_id(0) * (ulong)(GROUP * SHARE), clv_first = clv_block + get_local_id(0);
  if (clv_block + GROUP * SHARE <= clv_count) {
#pragma unroll
    for (int clv_step = 0; clv_step < SHARE; clv_step++) clv_operation(clv_first + clv_step * GROUP ARGUMENTS);
  } else {
    for (ulong clv_at = clv_first; clv_at < clv_count; clv_at += GROUP) clv_operation(clv_at ARGUMENTS);
  }
#else
  const ulong clv_first = get_global_id(0) * (ulong)SHARE, clv_end = min(clv_first + SHARE, clv_count);
  for (ulong clv_at = clv_first; clv_at < clv_end; clv_at++) clv_operation(clv_at ARGUMENTS);
#endif
}
