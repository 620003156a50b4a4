// Gauss's elimination with partial pivoting, in matrices that lie by columns. It follows linalg.cl.
//
//   Bits     the unsigned type of a Real's size
//   Reals    the vector of 16 bytes
//   NARROW   the most columns of a panel
//   SWAPPED  in how many other columns a group swaps the rows

// A column is padded to whole packs. A work-item takes a run of packs at a time, whose loads are all in flight at once.
#define PACK (16 / (int)sizeof(T))
#define RUN 4
typedef union { Reals whole; T at[PACK]; } Pack;

// These loops also count a run's packs in `r`, and a pack's elements in `e`.
#define EACH_RUN(start, first, end) for (int start = (first) + get_local_id(0) * PACK; start < (end); start += RUN * GROUP * PACK)
#define EACH_PACK(row, start) UNROLLED (int r = 0, row = start; r < RUN; r++, row += GROUP * PACK)
#define EACH_ELEMENT UNROLLED (int e = 0; e < PACK; e++)
#define PACK_AT(row, column) (*(global Reals *)(a + (column) * a_layout.z + (row)))
#define LOAD(packs, column, start, end) EACH_PACK(row, start) if (row < (end)) packs[r].whole = PACK_AT(row, column)
#define STORE(packs, column, start, end) EACH_PACK(row, start) if (row < (end)) PACK_AT(row, column) = packs[r].whole
#define EACH_VALUE EACH_PACK(row, 0) EACH_ELEMENT
#if COMPLEX
#define SUBTRACT(values, factors, by) EACH_VALUE values[r].at[e] -= times(factors[r].at[e], by)
#else
#define SUBTRACT(values, factors, by) EACH_PACK(row, 0) values[r].whole -= factors[r].whole * by
#endif

// A column of zeros has nothing to eliminate.
#define DIVISOR(turn) divisor(magnitude(top[turn][turn]) != 0 ? top[turn][turn] : ONE)

// In a panel, from its diagonal down. Its first row is the matrix's row `first`. Each matrix has `height` of the
// `pivots`, which get the row that each was swapped with, and of `order`.
//
// As in Crout's method, a column is brought up to date only in its own turn, so that little is written. It is scaled in the next.
KERNEL eliminate(BLOCK(a), const int first, const int height, const int columns, global int *pivots, global int *order) {
  // The rows that have been chosen. What the matrix has in their place is rubbish until the end.
  local T top[NARROW][NARROW];
  local uint keys[NARROW][3];
  const int rows = height - first;
  SEEK(a, get_group_id(0));
  pivots += get_group_id(0) * height + first;
  order += get_group_id(0) * height + first;
  EACH(turn, 0, NARROW) keys[turn][0] = keys[turn][1] = keys[turn][2] = 0;
  BARRIER;

  for (int turn = 0; turn < columns; turn++) {
    const int previous = max(turn - 1, 0);
    // A magnitude's bits are in the order of its value, and a NaN's above all, so that it spreads. 0 stands for none.
    Bits largest = 0;
    uint best = 0;
    EACH_RUN(start, 0, rows) {
      Pack values[RUN] = {0}, scaled[RUN] = {0}, factors[RUN] = {0};
      LOAD(values, turn, start, rows);
      LOAD(scaled, previous, start, rows);
      _Pragma("unroll 4") for (int earlier = 0; earlier < previous; earlier++) {
        LOAD(factors, earlier, start, rows);
        SUBTRACT(values, factors, top[earlier][turn]);
      }
      if (turn > 0) {
        const Divisor pivot = DIVISOR(previous);
        EACH_VALUE scaled[r].at[e] = over(scaled[r].at[e], pivot);
        SUBTRACT(values, scaled, top[previous][turn]);
        STORE(scaled, previous, start, rows);
        STORE(values, turn, start, rows);
      }
      EACH_PACK(row, start) EACH_ELEMENT {
        const Bits bits = (PASTE(as_, Bits)(magnitude(values[r].at[e])) << 1) + 1;
        if ((uint)(row + e - turn) < rows - turn && bits > largest) largest = bits, best = row + e;
      }
    }

    // The first of the largest, found word by word.
    const uint key[3] = {(ulong)largest >> 32, largest, ~best};
    bool is_best = true;
    _Pragma("unroll") for (int word = sizeof(Bits) == 8 ? 0 : 1; word < 3; word++) {
      atomic_max(&keys[turn][word], is_best ? key[word] : 0);
      BARRIER;
      is_best &= key[word] == keys[turn][word];
    }
    const int chosen = ~keys[turn][2];
    if (get_local_id(0) < NARROW) EACH(column, 0, columns) {
      const T value = a[column * a_layout.z + chosen];
      a[column * a_layout.z + chosen] = a[column * a_layout.z + turn];
      top[turn][column] = value;
    }
    if (get_local_id(0) == GROUP - 1) {
      const int origin = order[chosen];
      order[chosen] = order[turn], order[turn] = origin, pivots[turn] = first + chosen;
    }
    BARRIER;
    if (get_local_id(0) < NARROW) EACH(column, turn + 1, columns) {
      T value = top[turn][column];
      UNROLLED (int earlier = 0; earlier < NARROW; earlier++) {
        value -= times(earlier < turn ? top[turn][earlier] : 0, earlier < turn ? top[earlier][column] : 0);
      }
      top[turn][column] = value;
    }
    BARRIER;
  }

  EACH_RUN(start, 0, rows) {
    Pack scaled[RUN] = {0};
    const Divisor pivot = DIVISOR(columns - 1);
    LOAD(scaled, columns - 1, start, rows);
    EACH_VALUE scaled[r].at[e] = over(scaled[r].at[e], pivot);
    STORE(scaled, columns - 1, start, rows);
  }
  BARRIER;
  EACH(at, 0, columns * columns) AT(a, at % columns, at / columns) = top[at % columns][at / columns];
}

// Does to the matrix's other columns what an elimination did. A group either swaps the rows of a few, or also updates one
// of those from the panel's end up to `last`.
KERNEL follow(BLOCK(a), const int first, const int height, const int columns, const int width, const int last,
              global const int *pivots) {
  // The panel's rows, and then those that they were swapped with; and the row that each gets its values from.
  local int rows[2 * NARROW], origins[2 * NARROW];
  local T moved[SWAPPED * 2 * NARROW], triangle[NARROW][NARROW];
  const int end = first + columns, updated = last - end, others = width - (last - first);
  const uint group = get_group_id(0), groups_each = updated + (others + SWAPPED - 1) / SWAPPED;
  const int number = group % groups_each, skipped = (number - updated) * SWAPPED;
  const bool updates = number < updated;
  const int taken = updates ? 1 : min(others - skipped, SWAPPED);
  SEEK(a, group / groups_each);
  pivots += group / groups_each * height + first;
  EACH(at, 0, NARROW) rows[at] = first + min(at, columns - 1), rows[NARROW + at] = pivots[min(at, columns - 1)];
  if (updates) EACH(at, 0, NARROW * NARROW) triangle[at / NARROW][at % NARROW] = AT(a, first + at % NARROW, first + at / NARROW);
  BARRIER;

#define OTHER(count) ((count) < first ? (count) : (count) + last - first)
#define COLUMN(own) (a + (updates ? end + number : OTHER(skipped + (own))) * a_layout.z)
#define TEAM (GROUP < 2 * NARROW ? GROUP : 2 * NARROW)
#define EACH_MOVE(move, own)                                                 \
  for (int own = get_local_id(0) / TEAM; own < taken; own += GROUP / TEAM) \
    for (int move = get_local_id(0) % TEAM; move < 2 * NARROW; move += TEAM)
  EACH(move, 0, 2 * NARROW) {
    int origin = rows[move];
    UNROLLED (int turn = NARROW - 1; turn >= 0; turn--) if (turn < columns) {
      origin = origin == first + turn ? rows[NARROW + turn] : origin == rows[NARROW + turn] ? first + turn : origin;
    }
    origins[move] = origin;
  }
  BARRIER;
  EACH_MOVE(move, own) moved[own * 2 * NARROW + move] = COLUMN(own)[origins[move]];
  BARRIER;
  if (updates && get_local_id(0) == 0) {
    T values[NARROW];
    UNROLLED (int row = 0; row < NARROW; row++) {
      values[row] = moved[row];
      UNROLLED (int earlier = 0; earlier < NARROW; earlier++) if (earlier < row) values[row] -= times(triangle[earlier][row], values[earlier]);
      moved[row] = values[row];
    }
  }
  BARRIER;
  EACH_MOVE(move, own) if (move < NARROW || rows[move] >= end) COLUMN(own)[rows[move]] = moved[own * 2 * NARROW + move];
  BARRIER;

  if (updates) EACH_RUN(start, end, height) {
    Pack values[RUN] = {0}, factors[RUN] = {0};
    LOAD(values, end + number, start, height);
    _Pragma("unroll 4") for (int turn = 0; turn < NARROW; turn++) {
      LOAD(factors, first + turn, start, height);
      SUBTRACT(values, factors, moved[turn]);
    }
    STORE(values, end + number, start, height);
  }
}
