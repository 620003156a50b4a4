// The radix sort in which a work-group takes a span, a tile at a time: for GPUs.
//
// A tile is sorted by its digit in local memory first, so that its keys leave in runs that are written together.
// That is done a half digit at a time, because sixteen counters are few enough for each work-item to have its own.

#define TILE (GROUP * ITEMS)
// A word holds two 16-bit counters. The ninth stays 0: like ITEMS, an odd number keeps runs in different banks.
#define WORDS 9

#define EACH_ITEM _Pragma("unroll") for (uint k = 0; k < ITEMS; k++)
#define EACH_WORD _Pragma("unroll") for (uint k = 0; k < WORDS; k++)
#define EACH_DIGIT for (uint digit = get_local_id(0); digit < DIGITS; digit += GROUP)

kernel void count_digits(LAYOUT, const uint shift, global const KEY *keys, global ulong *counts) {
  local uint seen[DIGITS];
  const Span mine = span_at(get_group_id(0), length, parts, span);
  EACH_DIGIT seen[digit] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  ulong at = mine.start + get_local_id(0);
  for (; at + TILE - GROUP < mine.end; at += TILE) {
    KEY loaded[ITEMS];
    EACH_ITEM loaded[k] = keys[mine.row + at + k * GROUP];
    EACH_ITEM atomic_inc(&seen[digit_of(loaded[k], shift)]);
  }
  for (; at < mine.end; at += GROUP) atomic_inc(&seen[digit_of(keys[mine.row + at], shift)]);
  barrier(CLK_LOCAL_MEM_FENCE);

  EACH_DIGIT counts[mine.counts + digit * parts] = seen[digit];
}

typedef struct {
  KEY keys[TILE];
  // Where in the tile each key was at first.
  ushort origins[INDEXED ? TILE : 1];
  uint counters[WORDS * GROUP];
  GroupScan scan;
} Tile;

// Sorts a tile, stably, by the four bits at `shift`.
void sort_by_half_digit(local Tile *tile, const uint shift) {
  const uint id = get_local_id(0);
  KEY keys[ITEMS];
  ushort origins[ITEMS];
  // A key's half digit, and above it the number of such keys before it in this work-item's run.
  uint ranks[ITEMS];

  EACH_WORD tile->counters[k * GROUP + id] = 0;
  EACH_ITEM keys[k] = tile->keys[id * ITEMS + k];
  EACH_ITEM {
    if (INDEXED) origins[k] = tile->origins[id * ITEMS + k];
    const uint value = digit_of(keys[k], shift) % 16, lane = value / 8 * 16;
    local uint *counter = &tile->counters[value % 8 * GROUP + id];
    const uint before = *counter;
    *counter = before + (1 << lane);
    ranks[k] = (before >> lane << 16) | value;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  uint sum = 0;
  EACH_WORD sum += tile->counters[id * WORDS + k];
  uint running = scan_group_(sum, &tile->scan);
  // The keys counted in the words' high halves come after all those in the low.
  running += tile->scan.total << 16;
  EACH_WORD {
    const uint word = tile->counters[id * WORDS + k];
    tile->counters[id * WORDS + k] = running;
    running += word;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  EACH_ITEM {
    const uint word = tile->counters[ranks[k] % 8 * GROUP + id];
    const uint place = (ranks[k] & 8 ? word >> 16 : word & 0xffff) + (ranks[k] >> 16);
    tile->keys[place] = keys[k];
    if (INDEXED) tile->origins[place] = origins[k];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// A tile that is not full is made up with keys that stay at its end.
void load_tile(local Tile *tile, global const KEY *keys, const uint count) {
  const uint id = get_local_id(0);
  KEY loaded[ITEMS];
  EACH_ITEM loaded[k] = k * GROUP + id < count ? keys[k * GROUP + id] : LAST_KEY;
  EACH_ITEM {
    tile->keys[k * GROUP + id] = loaded[k];
    if (INDEXED) tile->origins[k * GROUP + id] = k * GROUP + id;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void move_keys(LAYOUT, const uint shift, global const ulong *starts, global const KEY *keys,
                      global const long *indices, global KEY *sorted, global long *sorted_indices) {
  local Tile tile;
  // For each digit: where its run in the sorted tile starts and ends, what to add to a place in that run to get a
  // place in the result, and where the next tile's run goes.
  local ushort run_starts[DIGITS], run_ends[DIGITS];
  local ulong offsets[DIGITS], next[DIGITS];
  const uint id = get_local_id(0);
  const Span mine = span_at(get_group_id(0), length, parts, span);
  EACH_DIGIT next[digit] = mine.row + starts[mine.counts + digit * parts];

  for (ulong at = mine.start; at < mine.end; at += TILE) {
    const uint count = min(mine.end - at, (ulong)TILE);
    EACH_DIGIT run_starts[digit] = run_ends[digit] = 0;
    load_tile(&tile, keys + mine.row + at, count);
    sort_by_half_digit(&tile, shift);
    sort_by_half_digit(&tile, shift + 4);

    uint previous = id ? digit_of(tile.keys[id * ITEMS - 1], shift) : 0;
    EACH_ITEM {
      const uint place = id * ITEMS + k, digit = digit_of(tile.keys[place], shift);
      if (digit != previous) run_starts[digit] = run_ends[previous] = place;
      previous = digit;
    }
    if (id == GROUP - 1) run_ends[previous] = TILE;
    barrier(CLK_LOCAL_MEM_FENCE);

    EACH_DIGIT {
      offsets[digit] = next[digit] - run_starts[digit];
      next[digit] = offsets[digit] + run_ends[digit];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    EACH_ITEM {
      const uint place = k * GROUP + id;
      if (place >= count) continue;

      const KEY key = tile.keys[place];
      const ulong target = offsets[digit_of(key, shift)] + place;
      if (!INDEXED || sorted) sorted[target] = key;
#if INDEXED
      const ulong origin = at + tile.origins[place];
      sorted_indices[target] = indices ? indices[mine.row + origin] : origin;
#endif
    }
    // No barrier is needed before the next tile: each work-item overwrites only the places that it has just read.
  }
}
