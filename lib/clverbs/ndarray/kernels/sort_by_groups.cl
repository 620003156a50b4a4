// The radix sort in which a work-group takes a span, which is one tile: for GPUs. Groups that run at the same time so
// write side by side, and fill each other's cache lines.
//
// A tile is sorted by its digit in local memory first, so that its keys leave in runs that are written together. Each
// warp ranks a stretch of the tile, one key a lane at a time, by finding which of its lanes have the same digit.

#define TILE (GROUP * ITEMS)
#define WARP (GROUP < 32 ? GROUP : 32)
#define WARPS (GROUP / WARP)

#define EACH_ITEM _Pragma("unroll") for (uint k = 0; k < ITEMS; k++)
#define EACH_WARP _Pragma("unroll") for (uint warp = 0; warp < WARPS; warp++)
#define EACH_DIGIT for (uint digit = get_local_id(0); digit < DIGITS; digit += GROUP)

kernel void count_digits(LAYOUT, const uint shift, global const KEY *keys, global ulong *counts) {
  local uint seen[DIGITS];
  const Span mine = span_at(get_group_id(0), length, parts, span);
  EACH_DIGIT seen[digit] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint id = get_local_id(0), count = mine.end - mine.start;
  KEY loaded[ITEMS];
  EACH_ITEM loaded[k] = keys[mine.row + mine.start + min(k * GROUP + id, count - 1)];
  EACH_ITEM if (k * GROUP + id < count) atomic_inc(&seen[digit_of(loaded[k], shift)]);
  barrier(CLK_LOCAL_MEM_FENCE);

  EACH_DIGIT counts[mine.counts + digit * parts] = seen[digit];
}

// `lanes_with` gives a bit for each of the warp's lanes that has this digit. What the lanes have written to local
// memory before it, all of them see after it.
#if defined __NV_CL_C_VERSION && WARP == 32
#define BALLOTS 1

void sync_warp(void) { asm volatile("bar.warp.sync -1;" ::: "memory"); }

uint lanes_with(const uint digit, local uint *ballots) {
  uint lanes = ~0u;
#pragma unroll
  for (uint bit = 1; bit < DIGITS; bit *= 2) {
    uint alike;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }"
                 : "=r"(alike) : "r"(digit & bit));
    lanes &= alike;
  }
  sync_warp();
  return lanes;
}

void withdraw(const uint digit, local uint *ballots) {}
#else
#define BALLOTS DIGITS

void sync_warp(void) { barrier(CLK_LOCAL_MEM_FENCE); }

uint lanes_with(const uint digit, local uint *ballots) {
  atomic_or(&ballots[digit], 1u << get_local_id(0) % WARP);
  sync_warp();
  return ballots[digit];
}

void withdraw(const uint digit, local uint *ballots) { atomic_and(&ballots[digit], ~(1u << get_local_id(0) % WARP)); }
#endif

// How many of the warp's keys with this digit come before this lane's.
uint rank_in_warp(const uint digit, local ushort *counts, local uint *ballots) {
  const uint lanes = lanes_with(digit, ballots), earlier = popcount(lanes & ((1u << get_local_id(0) % WARP) - 1));
  const uint before = counts[digit];
  sync_warp();
  withdraw(digit, ballots);
  if (earlier == 0) counts[digit] = before + popcount(lanes);
  return before + earlier;
}

kernel void move_keys(LAYOUT, const uint shift, global const ulong *starts, global const KEY *keys,
                      global const long *indices, global KEY *sorted, global long *sorted_indices) {
  // The sorted tile, and where in it each key was at first.
  local KEY tile[TILE];
  local ushort origins[INDEXED ? TILE : 1];
  // How many keys with each digit each warp has, and then where in the sorted tile those start.
  local ushort counts[WARPS][DIGITS];
  local uint ballots[WARPS][BALLOTS];
  // For each digit: what to add to a place in the sorted tile to get a place in the result.
  local ulong offsets[DIGITS];
  local GroupScan scan;
  const uint id = get_local_id(0), own = id / WARP, first = own * WARP * ITEMS + id % WARP;
  const Span mine = span_at(get_group_id(0), length, parts, span);

  // A tile that is not full is made up with keys that stay at its end.
  const uint count = mine.end - mine.start;
  global const KEY *source = keys + mine.row + mine.start + first;
  KEY held[ITEMS];
  uint ranks[ITEMS];
  EACH_ITEM held[k] = first + k * WARP < count ? source[k * WARP] : LAST_KEY;
  EACH_DIGIT {
    offsets[digit] = mine.row + starts[mine.counts + digit * parts];
    EACH_WARP counts[warp][digit] = 0;
    if (digit < BALLOTS) EACH_WARP ballots[warp][digit] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  EACH_ITEM ranks[k] = rank_in_warp(digit_of(held[k], shift), counts[own], ballots[own]);
  barrier(CLK_LOCAL_MEM_FENCE);

  // A work-item takes neighbouring digits, so that the scan meets them in order.
  const uint least = id * (DIGITS / GROUP), beyond = least + DIGITS / GROUP;
  uint total = 0;
  for (uint digit = least; digit < beyond; digit++) EACH_WARP total += counts[warp][digit];
  uint start = scan_group_(total, &scan);
  for (uint digit = least; digit < beyond; digit++) {
    offsets[digit] -= start;
    EACH_WARP {
      const uint found = counts[warp][digit];
      counts[warp][digit] = start;
      start += found;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  EACH_ITEM {
    const uint place = counts[own][digit_of(held[k], shift)] + ranks[k];
    tile[place] = held[k];
    if (INDEXED) origins[place] = first + k * WARP;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  EACH_ITEM {
    const uint place = k * GROUP + id;
    if (place >= count) continue;

    const KEY key = tile[place];
    const ulong target = offsets[digit_of(key, shift)] + place;
    if (!INDEXED || sorted) sorted[target] = key;
#if INDEXED
    const ulong origin = mine.start + origins[place];
    sorted_indices[target] = indices ? indices[mine.row + origin] : origin;
#endif
  }
}
