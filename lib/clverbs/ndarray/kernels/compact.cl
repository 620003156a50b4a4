// Keeps the elements, or else the positions, at which a mask is set. count_set counts in each tile of the mask, the host
// has the counts summed, and keep_set fills each tile's share of the result. It follows group_scan.cl.
//
//   T      the type of the result
//   GROUP  the work-items that share a tile: 1 on a CPU
//   ITEMS  how many neighbouring places each has, a multiple of 16

#define TILE (GROUP * ITEMS)
#define FIRST_PLACE ((ulong)get_group_id(0) * TILE)

// A bit for each of 16 places.
static inline uint bits_at(global const uchar *mask, const ulong first, const ulong size) {
  if (first + 16 <= size) {
    // The product moves each byte's lowest bit into the top four.
    const uint4 nibbles = (*(global const uint4 *)(mask + first) & 0x01010101u) * 0x10204080u >> 28;
    return nibbles.x | nibbles.y << 4 | nibbles.z << 8 | nibbles.w << 12;
  }
  uint bits = 0;
  for (uint k = 0; first + k < size; k++) bits |= (mask[first + k] & 1) << k;
  return bits;
}

#define EACH_RUN for (uint run = get_local_id(0) * ITEMS; run < (get_local_id(0) + 1) * ITEMS; run += 16)

static inline uint count_own(global const uchar *mask, const ulong size) {
  uint count = 0;
  EACH_RUN count += popcount(bits_at(mask, FIRST_PLACE + run, size));
  return count;
}

kernel void count_set(global const uchar *mask, const ulong size, global long *counts) {
  local GroupScan scan;
  scan_group_(count_own(mask, size), &scan);
  if (get_local_id(0) == 0) counts[get_group_id(0)] = scan.total;
}

// The tile's places are listed first, so that neighbouring work-items then move neighbouring elements.
kernel void keep_set(global const uchar *mask, const ulong size, global const long *ends, global const T *elements,
                     global T *kept) {
  local GroupScan scan;
  local ushort places[TILE];
  uint rank = scan_group_(count_own(mask, size), &scan);
  EACH_RUN {
    uint bits = bits_at(mask, FIRST_PLACE + run, size);
    for (; bits && rank < TILE; bits &= bits - 1) places[rank++] = run + 31 - clz(bits & -bits);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // The two counts agree, unless another thread has written to the mask.
  const long start = get_group_id(0) ? ends[get_group_id(0) - 1] : 0;
  const uint count = min((long)scan.total, ends[get_group_id(0)] - start);
  for (uint at = get_local_id(0); at < count; at += GROUP) {
    const ulong place = FIRST_PLACE + places[at];
    if (place < size) kept[start + at] = elements ? elements[place] : (T)place;
  }
}
