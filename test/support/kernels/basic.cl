kernel void saxpy(float factor, global const float *xs, global float *ys) {
  size_t i = get_global_id(0);
  ys[i] += factor * xs[i];
}

kernel void add(global int *values, int amount) { values[get_global_id(0)] += amount; }

kernel void copy(global const int *from, global int *to) { to[get_global_id(0)] = from[get_global_id(0)]; }

kernel void look_up(constant int *table, global int *out) { out[0] = table[1]; }

kernel void is_null(global const int *pointer, global int *out) { out[0] = pointer == 0 ? 1 : 2; }

kernel void first_byte(global const uchar *bytes, global int *out) { out[0] = bytes[0]; }

kernel void sum_lanes(global int *out, int4 lanes) { out[0] = lanes.x + lanes.y + lanes.z + lanes.w; }

kernel void scale_triples(global float3 *triples) { triples[get_global_id(0)] *= 2.0f; }

kernel void widen_halves(global const half *halves, global float *out) {
  out[get_global_id(0)] = vload_half(get_global_id(0), halves);
}

kernel void narrow_floats(global const float *floats, global half *out) {
  vstore_half_rte(floats[get_global_id(0)], get_global_id(0), out);
}

// Each work-item writes its global id as the decimal digits zyx, and its group's size likewise.
kernel void locate(global int2 *out) {
  size_t x = get_global_id(0) - get_global_offset(0);
  size_t y = get_global_id(1) - get_global_offset(1);
  size_t z = get_global_id(2) - get_global_offset(2);
  out[(z * get_global_size(1) + y) * get_global_size(0) + x] =
      (int2)(100 * get_global_id(2) + 10 * get_global_id(1) + get_global_id(0),
             100 * get_local_size(2) + 10 * get_local_size(1) + get_local_size(0));
}

kernel void reverse(global int *values, local int *scratch) {
  scratch[get_local_id(0)] = values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  values[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void two_scratches(global int *values, local int *first, local int *second) {
  first[get_local_id(0)] = 1;
  second[get_local_id(0)] = 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  values[get_global_id(0)] = first[0] + second[0];
}

// A chain of dependent steps that no compiler can shorten.
kernel void spin(global uint *out, ulong turns) {
  uint x = out[0];
  for (ulong i = 0; i < turns; i++) x = (x * 1664525u + 1013904223u) ^ (x >> 7);
  out[0] = x;
}
