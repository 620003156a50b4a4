// Each work-item writes or checks so many VECTORS. `origin` is the position of the buffer's first word among all that
// are tested.

// Neighbouring items take neighbouring vectors, which is what a memory controller likes best.
ulong vector_index(int turn) {
  return ((ulong)get_group_id(0) * VECTORS + turn) * get_local_size(0) + get_local_id(0);
}

// The multipliers are odd, so two words differ if their positions differ in any one bit. An odd pass brings a new
// pattern, and the next its inverse.
WORDS pattern(ulong position, uint pass) {
  uint first = (uint)position * 0x9E3779B1u + (uint)(position >> 32) * 0x85EBCA6Bu + (pass + 1) / 2 * 0xC2B2AE35u;
  return (first + (WORDS)(LANE_NUMBERS) * 0x9E3779B1u) ^ (pass % 2 ? 0u : ~0u);
}

kernel void write_pattern(global WORDS *memory, ulong origin, uint pass) {
#pragma unroll
  for (int turn = 0; turn < VECTORS; turn++) {
    ulong index = vector_index(turn);
    memory[index] = pattern(origin + index * LANES, pass);
  }
}

// All the loads come before the one branch, so that they are in flight together. What is logged is what was loaded,
// since a second load might be right.
kernel void check_pattern(global Log *log, global const WORDS *memory, ulong origin, uint pass) {
  WORDS found[VECTORS], differences = 0;
#pragma unroll
  for (int turn = 0; turn < VECTORS; turn++) found[turn] = memory[vector_index(turn)];
#pragma unroll
  for (int turn = 0; turn < VECTORS; turn++)
    differences |= found[turn] ^ pattern(origin + vector_index(turn) * LANES, pass);

  if (NONZERO(differences)) {
    // Unrolled, the second loop would double the kernel's registers. It indexes a copy, so that `found` stays in them.
    WORDS copy[VECTORS];
#pragma unroll
    for (int turn = 0; turn < VECTORS; turn++) copy[turn] = found[turn];
#pragma unroll 1
    for (int turn = 0; turn < VECTORS; turn++) {
      ulong position = origin + vector_index(turn) * LANES;
      log_differences(log, position, pass, pattern(position, pass), copy[turn]);
    }
  }
  log_launch(log);
}
