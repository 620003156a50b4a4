// Reduces the middle axis of an [outer][length][inner] array of clv_map's values to [outer][parts][inner] partial results.

#define CLV_ADD(total, index) total = clv_combine(total, clv_map((index) ARGUMENTS))

// Rounding errors grow with the length of a running total, so values are added to it in runs of this many.
#define CLV_RUN 64

// For long rows that lie close: inner is 1. Each work-group makes one partial result.
kernel void along(global ACCUMULATOR *restrict clv_out, const ulong clv_length, const ulong clv_parts PARAMETERS) {
  const ulong clv_row = get_group_id(0) / clv_parts * clv_length, clv_part = get_group_id(0) % clv_parts;
  ACCUMULATOR clv_total = clv_neutral();
#if GPU
  const uint clv_lane = get_local_id(0);
  ulong clv_at = clv_part * (GROUP * LANES) + clv_lane;
  for (; clv_at + (LANES - 1) * GROUP < clv_length; clv_at += clv_parts * (GROUP * LANES)) {
    ACCUMULATOR clv_block = clv_neutral();
#pragma unroll
    for (int clv_step = 0; clv_step < LANES; clv_step++) CLV_ADD(clv_block, clv_row + clv_at + clv_step * GROUP);
    clv_total = clv_combine(clv_total, clv_block);
  }
  for (; clv_at < clv_length; clv_at += GROUP) CLV_ADD(clv_total, clv_row + clv_at);

  local ACCUMULATOR clv_totals[GROUP];
  clv_totals[clv_lane] = clv_total;
  for (uint clv_half = GROUP / 2; clv_half > 0; clv_half /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (clv_lane < clv_half) clv_totals[clv_lane] = clv_combine(clv_totals[clv_lane], clv_totals[clv_lane + clv_half]);
  }
  if (clv_lane == 0) clv_out[get_group_id(0)] = clv_totals[0];
#else
  // A compiler may not reorder one floating-point total, but it can put independent ones into a vector.
  ulong clv_at = clv_part * CHUNK;
  const ulong clv_end = min(clv_at + CHUNK, clv_length);
  while (clv_at + LANES <= clv_end) {
    ACCUMULATOR clv_totals[LANES], clv_run = clv_neutral();
    for (int clv_lane = 0; clv_lane < LANES; clv_lane++) clv_totals[clv_lane] = clv_run;
    const ulong clv_stop = min(clv_at + 2 * CLV_RUN * LANES, clv_end);
    for (; clv_at + LANES <= clv_stop; clv_at += LANES) {
#pragma unroll
      for (int clv_lane = 0; clv_lane < LANES; clv_lane++) CLV_ADD(clv_totals[clv_lane], clv_row + clv_at + clv_lane);
    }
    for (int clv_lane = 0; clv_lane < LANES; clv_lane++) clv_run = clv_combine(clv_run, clv_totals[clv_lane]);
    clv_total = clv_combine(clv_total, clv_run);
  }
  for (; clv_at < clv_end; clv_at++) CLV_ADD(clv_total, clv_row + clv_at);
  clv_out[get_group_id(0)] = clv_total;
#endif
}

// For any other axis. Each work-item makes one of clv_count partial results.
kernel void across(global ACCUMULATOR *restrict clv_out, const ulong clv_length, const ulong clv_parts,
                   const ulong clv_inner, const ulong clv_count PARAMETERS) {
  const ulong clv_own = get_global_id(0);
  if (clv_own >= clv_count) return;
  const ulong clv_part = clv_own / clv_inner % clv_parts;
  const ulong clv_first = clv_own / clv_inner / clv_parts * clv_length * clv_inner + clv_own % clv_inner;
  ACCUMULATOR clv_total = clv_neutral();
#if GPU
  // Neighbours read neighbouring rows, which keeps their loads together when the rows are short.
  for (ulong clv_at = clv_part; clv_at < clv_length;) {
    ACCUMULATOR clv_run = clv_neutral();
    const ulong clv_stop = min(clv_at + CLV_RUN * clv_parts, clv_length);
#pragma unroll 4
    for (; clv_at < clv_stop; clv_at += clv_parts) CLV_ADD(clv_run, clv_first + clv_at * clv_inner);
    clv_total = clv_combine(clv_total, clv_run);
  }
#else
  const ulong clv_share = (clv_length + clv_parts - 1) / clv_parts;
  for (ulong clv_at = clv_part * clv_share; clv_at < min((clv_part + 1) * clv_share, clv_length); clv_at++)
    CLV_ADD(clv_total, clv_first + clv_at * clv_inner);
#endif
  clv_out[clv_own] = clv_total;
}
