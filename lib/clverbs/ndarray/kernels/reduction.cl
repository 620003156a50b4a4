// Reduces clv_map's values to a partial result for each work-group.

#define CLV_ADD(total, index) total = clv_combine(total, clv_map((index) ARGUMENTS))

// Rounding errors grow with the length of a running total, so values are added to it in runs of this many.
#define CLV_RUN 64

kernel void reduction(global ACCUMULATOR *restrict clv_out, const ulong clv_length PARAMETERS) {
  const ulong clv_part = get_group_id(0), clv_parts = get_num_groups(0);
  ACCUMULATOR clv_total = clv_neutral();
#if GPU
  const uint clv_lane = get_local_id(0);
  ulong clv_at = clv_part * (GROUP * LANES) + clv_lane;
  for (; clv_at + (LANES - 1) * GROUP < clv_length; clv_at += clv_parts * (GROUP * LANES)) {
    ACCUMULATOR clv_block = clv_neutral();
#pragma unroll
    for (int clv_step = 0; clv_step < LANES; clv_step++) CLV_ADD(clv_block, clv_at + clv_step * GROUP);
    clv_total = clv_combine(clv_total, clv_block);
  }
  for (; clv_at < clv_length; clv_at += GROUP) CLV_ADD(clv_total, clv_at);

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
      for (int clv_lane = 0; clv_lane < LANES; clv_lane++) CLV_ADD(clv_totals[clv_lane], clv_at + clv_lane);
    }
    for (int clv_lane = 0; clv_lane < LANES; clv_lane++) clv_run = clv_combine(clv_run, clv_totals[clv_lane]);
    clv_total = clv_combine(clv_total, clv_run);
  }
  for (; clv_at < clv_end; clv_at++) CLV_ADD(clv_total, clv_at);
  clv_out[get_group_id(0)] = clv_total;
#endif
}
