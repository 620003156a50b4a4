kernel void fused(global const float4 *x, global const float4 *y, global const float4 *z, global float4 *result) {
  size_t i = get_global_id(0);
  result[i] = 2.5f * x[i] + y[i] * z[i] - 1;
}
