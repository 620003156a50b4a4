// Never run: it is built to learn the work-group size multiple that the device prefers for a plain kernel.
kernel void probe(global float *out, global const float *in) {
  size_t i = get_global_id(0);
  out[i] += in[i];
}
