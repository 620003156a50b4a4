// Factoring a panel, and solving with a small triangle. It follows linalg.cl.
//
//   PANEL  the most rows and columns: a power of two
//   SIDES  how many right sides a group solves for: a power of two

// A group has a block of PANEL lines in its registers. A GPU's work-item has a part of one line, and a CPU's has them all.
// These loops also count its own lines in `i`, and its places along them in `j`.
#define LANES (GROUP < PANEL ? GROUP : PANEL)
#define SHARE(count) ((count) * LANES / GROUP)
#define EACH_LINE(line) for (int i = 0, line = get_local_id(0) % LANES; i < PANEL / LANES; i++, line += LANES)
#define EACH_PLACE(place, count) UNROLLED (int j = 0, place = (uint)get_local_id(0) / LANES * SHARE(count); j < SHARE(count); j++, place++)

#define HEIGHT (PANEL + SIDES)
#define ROW_AT(place) ((place) < PANEL ? (place) : first + (place) - PANEL)
#define IS_INSIDE(place, column) ((column) < size && ((place) < PANEL ? (column) <= (place) && (place) < size : ROW_AT(place) < rows))

// Cholesky's factor, in a panel that goes down from the diagonal. Each group factors the top square for itself, and with
// it a few of the rows below, of which it stores only those. No later step needs the square.
//
// If it `finishes`, the block is the whole matrix, and each group factors and stores one of the squares that were so left.
// Where there is no factor, the diagonal gets a NaN.
KERNEL factor(BLOCK(a), const int height, const int finishes, const int groups_each) {
  // By columns, each as it is before it is scaled.
  local T done[PANEL][HEIGHT] __attribute__((aligned(16)));
  T own[PANEL / LANES][SHARE(HEIGHT)];
  const uint group = get_group_id(0);
  const int number = group % groups_each, corner = finishes ? number * PANEL : 0;
  const int size = min(height - corner, PANEL), first = PANEL + number * SIDES, rows = finishes ? 0 : height;
  SEEK(a, group / groups_each);
  a = &AT(a, corner, corner);
  EACH_LINE(column) EACH_PLACE(place, HEIGHT) own[i][j] = IS_INSIDE(place, column) ? AT(a, ROW_AT(place), column) : 0;

  for (int turn = 0; turn < size; turn++) {
    EACH_LINE(column) if (column == turn) EACH_PLACE(place, HEIGHT) done[turn][place] = own[i][j];
    BARRIER;
    const RealDivisor pivot = real_divisor(real_part(done[turn][turn]));
    EACH_LINE(column) if (column > turn) {
      const T factor = over_real(conjugate(done[turn][column]), pivot);
      EACH_PLACE(place, HEIGHT) own[i][j] -= times(done[turn][place], factor);
    }
  }
  EACH_LINE(column) if (column < size) {
    const Real pivot = real_part(done[column][column]), root = pivot > 0 ? sqrt(pivot) : NAN;
    const RealDivisor by_root = real_divisor(root);
    EACH_PLACE(place, HEIGHT) if (IS_INSIDE(place, column) && (finishes || place >= PANEL)) {
      AT(a, ROW_AT(place), column) = place == column ? root * ONE : over_real(own[i][j], by_root);
    }
  }
}

// Solves for each of the `count` columns of x with a lower triangle.
KERNEL substitute(BLOCK(a), const int size, BLOCK(x), const int count, const int is_unit) {
  local T triangle[PANEL][PANEL + 1], solved[PANEL][SIDES] __attribute__((aligned(16)));
  T own[PANEL / LANES][SHARE(SIDES)];
  const uint group = get_group_id(0), groups_each = (count + SIDES - 1) / SIDES, first = group % groups_each * SIDES;
  SEEK(a, group / groups_each);
  SEEK(x, group / groups_each);
  EACH_LINE(row) EACH_PLACE(side, SIDES) own[i][j] = row < size && first + side < count ? AT(x, row, first + side) : 0;
  EACH_LINE(line) EACH_PLACE(place, PANEL) {
    const int row = a_layout.z == 1 ? place : line, column = line + place - row;
    triangle[column][row] = column <= row && row < size ? AT(a, row, column) : 0;
  }
  BARRIER;
  Divisor diagonal[PANEL / LANES];
  EACH_LINE(row) diagonal[i] = divisor(is_unit ? ONE : triangle[row][row]);

  for (int turn = 0; turn < size; turn++) {
    EACH_LINE(row) if (row == turn) EACH_PLACE(side, SIDES) solved[turn][side] = own[i][j] = over(own[i][j], diagonal[i]);
    BARRIER;
    EACH_LINE(row) if (row > turn) EACH_PLACE(side, SIDES) own[i][j] -= times(triangle[turn][row], solved[turn][side]);
  }
  EACH_LINE(row) EACH_PLACE(side, SIDES) if (row < size && first + side < count) AT(x, row, first + side) = own[i][j];
}
