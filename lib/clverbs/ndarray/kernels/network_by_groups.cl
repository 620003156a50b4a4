// The sorting network in which a work-group takes a tile of rows, and each work-item a set at a time: for GPUs.
// Rows are made up to PADDED slots. That is a constant, so that the network unrolls and a place is a fixed offset.

#define TILE (GROUP * ITEMS)

// Neighbouring work-items move neighbouring keys between the rows and slots k * GROUP + id. GROUP and PADDED are powers
// of two, so the two terms can be divided apart, which leaves little to compute for each k.
#define ROW ((k * GROUP / PADDED + id / PADDED) * length)
#define POSITION (k * GROUP % PADDED + id % PADDED)
#define MOVED tile[PLACE(k * GROUP) + PLACE(id)]

kernel void sort_rows(const ulong count, const uint length, ROWS_IN, global RESULT *result) {
  local CODE tile[PLACE(TILE)];
  const uint id = get_local_id(0), span = TILE / PADDED * length;
  const ulong start = get_group_id(0) * (ulong)span;
  const uint end = min(count - start, (ulong)span);
  keys += start;
  result += start;
  if (SECOND_HALF) earlier += start;

  // A slot without a key loads another's, so that no branch keeps the loads from being under way together.
  uint rows[ITEMS], origins[ITEMS];
  EACH_ITEM rows[k] = min(ROW, end - length);
  EACH_ITEM origins[k] = min(POSITION, length - 1);
  if (SECOND_HALF) EACH_ITEM origins[k] = earlier[rows[k] + origins[k]];

  CODE codes[ITEMS];
  EACH_ITEM codes[k] = encode(bits_of(keys[rows[k] + origins[k]]), POSITION, SECOND_HALF);
  EACH_ITEM MOVED = POSITION < length ? codes[k] : PADDING;
  barrier(CLK_LOCAL_MEM_FENCE);

  sort_set(tile, id, PADDED);
  barrier(CLK_LOCAL_MEM_FENCE);

  UNROLLED for (uint run = 2 * ITEMS; run <= PADDED; run *= 2) {
    // Bounds that depended on `run` would keep this loop from being unrolled.
    UNROLLED for (uint shrunk = 1; shrunk < PADDED; shrunk *= ITEMS) {
      if (shrunk >= run) continue;

      merge_set(tile, id, run / shrunk, shrunk == 1);
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }

  EACH_ITEM codes[k] = MOVED;
  EACH_ITEM if (ROW < end && POSITION < length) {
    result[ROW + POSITION] = look_up(keys, earlier, ROW, codes[k], decode(codes[k]));
  }
}
