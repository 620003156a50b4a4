#define X ((int)get_global_id(0))
#define Y ((int)get_global_id(1))
#define Z ((int)get_global_id(2))
#define INDEX ((Z * get_global_size(1) + Y) * get_global_size(0) + X)

// For each kind of image, a kernel that copies its pixels to a buffer.
#define DUMP(kind, at) \
  kernel void dump_##kind(read_only kind##_t image, global uchar4 *out) { \
    out[INDEX] = convert_uchar4(read_imageui(image, at)); \
  }

DUMP(image1d, X)
DUMP(image1d_buffer, X)
DUMP(image1d_array, (int2)(X, Y))
DUMP(image2d, (int2)(X, Y))
DUMP(image2d_array, (int4)(X, Y, Z, 0))
DUMP(image3d, (int4)(X, Y, Z, 0))

kernel void paint(write_only image2d_t canvas, uint blue) {
  write_imageui(canvas, (int2)(X, Y), (uint4)(X, Y, blue, 255));
}

kernel void sample(read_only image2d_t image, sampler_t sampling, global const float2 *points, global float *reds) {
  reds[X] = read_imagef(image, sampling, points[X]).x;
}
