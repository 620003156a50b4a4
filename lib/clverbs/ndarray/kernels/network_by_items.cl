// The sorting network in which a work-item takes a span of rows, LANES at a time and each in a lane: for CPUs.
// One program serves every length up to LONGEST.

#define EACH_LANE UNROLLED for (uint lane = 0; lane < LANES; lane++)
// A piece is LANES adjacent keys of a row. The last may reach into the next row, but not past the span's `end`.
#define EACH_PIECE for (uint piece = 0; piece < length; piece += LANES)
// Lanes that have no row sort whatever they hold, which is never stored.
#define EACH_ROW for (uint lane = 0, row = first; lane < LANES && row < end; lane++, row += length)
// The sets from the first that starts past the row's end hold only padding.
#define EACH_SET(block) for (uint set = 0; first_slot(set, stride_in(block)) < length; set++)

#if LANES == 8
#define LANE_NUMBERS (Codes)(0, 1, 2, 3, 4, 5, 6, 7)
#else
#define LANE_NUMBERS (Codes)(0, 1, 2, 3)
#endif

// Puts a row's pieces in every LANES-th vector from `pieces` on.
INLINE void load_row(local Codes *pieces, ROWS_IN, const uint row, const uint length, const uint end) {
  EACH_PIECE {
    Codes bits;
    if (!SECOND_HALF && row + piece + LANES <= end) {
      bits = CONVERT(CODE, REINTERPRET(BITS, LANES_OF(vload)(0, keys + row + piece)));
    } else {
      CODE lanes[LANES];
      EACH_LANE {
        const uint position = min(piece + lane, length - 1);
        lanes[lane] = bits_of(keys[row + (SECOND_HALF ? earlier[row + position] : position)]);
      }
      bits = LANES_OF(vload)(0, lanes);
    }
    pieces[piece] = encode(bits, LANE_NUMBERS + (CODE)piece, SECOND_HALF);
  }
}

// What spills into the next row is overwritten when that is stored.
INLINE void store_row(local const Codes *pieces, ROWS_IN, global RESULT *result, const uint row, const uint length,
                      const uint end) {
  Codes unfinished = 0;
  EACH_PIECE {
    const LANES_OF(RESULT) decoded = decode(pieces[piece]);
    unfinished |= ONLY_POSITION(pieces[piece]);
    if (row + piece + LANES <= end) {
      LANES_OF(vstore)(decoded, 0, result + row + piece);
    } else {
      RESULT lanes[LANES];
      LANES_OF(vstore)(decoded, 0, lanes);
      for (uint lane = 0; piece + lane < length; lane++) result[row + piece + lane] = lanes[lane];
    }
  }
  if (!SECOND_HALF && !any(unfinished)) return;

  for (uint position = 0; position < length; position++) {
    const CODE code = ((local const CODE *)(pieces + (position & -LANES)))[position % LANES];
    result[row + position] = look_up(keys, earlier, row, code, result[row + position]);
  }
}

// Turns a piece of each row into a vector for each position, or back, by swapping ever smaller off-diagonal blocks.
INLINE void transpose(local Codes *square) {
  Codes held[LANES];
  EACH_LANE held[lane] = square[lane];
  UNROLLED for (int gap = LANES / 2; gap > 0; gap /= 2) {
    const Codes numbers = LANE_NUMBERS, picks = (numbers & (CODE)gap) != 0 ? numbers + (CODE)(LANES - gap) : numbers;
    EACH_LANE if (!(lane & gap)) {
      const Codes upper = held[lane], lower = held[lane | gap];
      held[lane] = shuffle2(upper, lower, REINTERPRET(PASTE(u, CODE), picks));
      held[lane | gap] = shuffle2(upper, lower, REINTERPRET(PASTE(u, CODE), picks + (CODE)gap));
    }
  }
  EACH_LANE square[lane] = held[lane];
}

INLINE void sort_tile(local Codes *tile, const uint length) {
  uint padded = ITEMS;
  while (padded < length) padded *= 2;
  for (uint slot = length; slot < padded; slot++) tile[slot] = PADDING;

  EACH_SET(ITEMS) sort_set(tile, set, ITEMS);
  for (uint run = 2 * ITEMS; run <= padded; run *= 2) {
    EACH_SET(run) merge_set(tile, set, run, true);
    uint block = run / ITEMS;
    for (; block > ITEMS; block /= ITEMS) EACH_SET(block) merge_set(tile, set, block, false);
    // Each size of last block has a loop of its own, in which the stages and the offsets are constants.
    UNROLLED for (uint last = 2; last <= ITEMS; last *= 2) {
      if (block == last) EACH_SET(last) merge_set(tile, set, last, false);
    }
  }
}

kernel void sort_rows(const ulong count, const uint length, const uint span, ROWS_IN, global RESULT *result) {
  local Codes tile[LONGEST];
  const ulong start = get_group_id(0) * (ulong)span;
  const uint end = min(count - start, (ulong)span);
  keys += start;
  result += start;
  if (SECOND_HALF) earlier += start;

  for (uint first = 0; first < end; first += LANES * length) {
    EACH_ROW load_row(tile + lane, keys, earlier, row, length, end);
    EACH_PIECE transpose(tile + piece);
    sort_tile(tile, length);
    EACH_PIECE transpose(tile + piece);
    EACH_ROW store_row(tile + lane, keys, earlier, result, row, length, end);
  }
}
