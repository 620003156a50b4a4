#ifndef REAL
#define REAL float
#endif

typedef REAL real;
typedef real measure;
typedef ushort tally;
typedef int4 quad;
typedef float3 point;
typedef struct { int id; float weight; } record;
typedef struct { float inner; } boxed;

kernel void store_real(global real *out, real value) { out[0] = value; }

kernel void store_several(global float *out, measure length, tally number, quad corners, point place) {
  out[0] = length;
  out[1] = number;
  vstore4(convert_float4(corners), 0, out + 2);
  vstore3(place, 0, out + 6);
}

kernel void store_record(global float *out, record item) {
  out[0] = item.id;
  out[1] = item.weight;
}

kernel void store_boxed(global float *out, boxed box) { out[0] = box.inner; }
