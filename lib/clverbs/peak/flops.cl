// REAL is the scalar type and VECTOR a native vector of it. A round is CHAINS * STEPS multiply-adds of a VECTOR.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// The chains are independent, so that no unit waits for a result. The host passes 1 for `factor` and `term`, so each
// chain counts its own steps, but the compiler cannot know that.
kernel void count(global VECTOR *counts, REAL factor, REAL term, int rounds) {
  VECTOR chains[CHAINS];
  VECTOR seed = counts[get_global_id(0)];
#pragma unroll
  for (int chain = 0; chain < CHAINS; chain++) chains[chain] = seed * (REAL)(chain + 1);
  for (int round = 0; round < rounds; round++) {
#pragma unroll
    for (int step = 0; step < STEPS; step++) {
#pragma unroll
      for (int chain = 0; chain < CHAINS; chain++) chains[chain] = chains[chain] * factor + term;
    }
  }
  VECTOR total = 0;
#pragma unroll
  for (int chain = 0; chain < CHAINS; chain++) total += chains[chain];
  counts[get_global_size(0) + get_global_id(0)] = total;
}
