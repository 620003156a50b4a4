// For matrices too small to fill a tile: a work-item makes one element. It follows matmul.cl.

#define RUN 128

kernel void multiply(PARAMETERS) {
  ulong i = get_global_id(0), matrix = i / (m * n);
  if (matrix >= matrices) return;

  SEEK(matrix);
  i -= matrix * m * n;
  left += (long)(i / n) * left_pitch;
  right += (long)(i % n) * right_pitch;

  SUM sum = 0, run = 0;
  for (long along = 0; along < (long)k;) {
    for (const long end = min(along + RUN, (long)k); along < end; along++) {
      run += (SUM)left[along * left_step] * (SUM)right[along * right_step];
    }
    SETTLE(SUM, sum, run);
  }
  product[i] = (T)sum;
}
