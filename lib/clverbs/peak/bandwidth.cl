// VECTOR is the unit of a load, and LOADS how many of them each work item makes.

kernel void pattern(global uint *words) {
  size_t i = get_global_id(0);
  words[i] = (uint)i * MULTIPLIER;
}

// Neighbouring items read neighbouring vectors, which is what a memory controller likes best.
kernel void gather(global const VECTOR *vectors, global uint *sums) {
  size_t stride = get_local_size(0);
  vectors += get_group_id(0) * stride * LOADS + get_local_id(0);
  union { VECTOR all; uint lanes[sizeof(VECTOR) / sizeof(uint)]; } sum = {.all = 0};
#pragma unroll
  for (int load = 0; load < LOADS; load++) sum.all += vectors[load * stride];
  uint total = 0;
#pragma unroll
  for (int lane = 0; lane < sizeof(VECTOR) / sizeof(uint); lane++) total += sum.lanes[lane];
  sums[get_global_id(0)] = total;
}
