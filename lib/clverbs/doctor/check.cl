// Integers, so that there is one right answer, which depends on the input and on the work-item.
kernel void scramble(global const uint *input, global uint *output, uint factor) {
  uint i = get_global_id(0);
  output[i] = input[i] * factor + i;
}
