// For matrices too small to fill a tile: a work-item makes one element. It follows matmul.cl.

kernel void multiply(PARAMETERS) {
  ulong i = get_global_id(0), matrix = i / (m * n);
  if (matrix >= matrices) return;

  SEEK(matrix);
  i -= matrix * m * n;
  left += (long)(i / n) * left_pitch;
  right += (long)(i % n) * right_pitch;

  SUM sum = 0;
  for (long along = 0; along < (long)k; along++) sum += (SUM)left[along * left_step] * (SUM)right[along * right_step];
  product[i] = (T)sum;
}
