// Solves one of the PROBLEMS of problems.rb in each lane. REALS is a vector of LANES floats. `starts` and `answers`
// have a row for each of the CHAINS sums, and a last one for the operand.
#define COLUMNS (PROBLEMS / LANES)

// The sums are independent, so that no unit waits for a result. The host passes -1 for `sign`, but the compiler cannot
// know that, so to it every product is a new one.
kernel void solve(global Log *log, global const REALS *starts, global const WORDS *answers, float8 packed_factors,
                  float sign, float mirror, int rounds, uint shift, uint pass) {
  const float factors[CHAINS] = {packed_factors.s0, packed_factors.s1, packed_factors.s2, packed_factors.s3,
                                 packed_factors.s4, packed_factors.s5, packed_factors.s6, packed_factors.s7};
  uint column = ((uint)get_global_id(0) + shift) % COLUMNS;
  REALS values[CHAINS + 1];
#pragma unroll
  for (int row = 0; row <= CHAINS; row++) values[row] = starts[row * COLUMNS + column];

  for (int round = 0; round < rounds; round++) {
#pragma unroll
    for (int step = 0; step < STEPS; step++) {
      REALS operand = values[CHAINS];
      values[CHAINS] = operand * sign + mirror;
#pragma unroll
      for (int chain = 0; chain < CHAINS; chain++)
        values[chain] = operand * factors[(chain + step) % CHAINS] + values[chain];
    }
  }

#pragma unroll
  for (int row = 0; row <= CHAINS; row++) {
    WORDS expected = answers[row * COLUMNS + column], found = AS_WORDS(values[row]);
    if (NONZERO(expected ^ found)) log_differences(log, (ulong)get_global_id(0) * LANES, pass, expected, found);
  }
  log_launch(log);
}
