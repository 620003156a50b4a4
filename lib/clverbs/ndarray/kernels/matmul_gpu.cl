// For GPUs: a work-group makes a square tile of the product, from slabs of both operands that it keeps in local memory.
// It follows matmul.cl.
//
//   SIDE   the work-group is SIDE by SIDE work-items
//   SPAN   each of which sums SPAN by SPAN elements in registers; a multiple of 4
//   DEPTH  how far along k a slab goes

#define ITEMS (SIDE * SIDE)
#define TILE (SIDE * SPAN)
#define QUADS (SPAN / 4)
#define LOADS (TILE * DEPTH / ITEMS)
// The padding spreads a slab's writes over the banks.
#define PITCH (TILE + 4)
// How far along k the sums go before they are settled in the product, since no registers are left for totals.
#define RUN (REAL ? 512 : LONG_MAX)

typedef PASTE(SUM, 4) Quad;

// A work-item's part in copying an operand's slabs. A "line" is a row of the left operand, or a column of the right.
typedef struct {
  global const T *from;
  long jump, advance;
  int line, depth, line_jump, depth_jump, lines;
} Copier;

// Neighbouring work-items take neighbouring addresses, whichever way the operand lies.
static inline Copier copier(global const T *matrix, ulong first_line, ulong lines, long pitch, long step) {
  int item = get_local_id(0);
  bool is_along_k = abs(step) <= abs(pitch);
  Copier c;
  c.line = is_along_k ? item / DEPTH : item % TILE;
  c.depth = is_along_k ? item % DEPTH : item / TILE;
  c.line_jump = is_along_k ? ITEMS / DEPTH : 0;
  c.depth_jump = is_along_k ? 0 : ITEMS / TILE;
  c.lines = (int)min(lines - first_line, (ulong)TILE);
  c.from = matrix + (long)(first_line + c.line) * pitch + c.depth * step;
  c.jump = c.line_jump * pitch + c.depth_jump * step;
  c.advance = DEPTH * step;
  return c;
}

// Reads this work-item's part of the next slab, with zeros beyond the operand's edges.
static inline void fetch(Copier *c, long depth_left, SUM held[LOADS]) {
  if (c->lines == TILE && depth_left >= DEPTH) {
#pragma unroll
    for (int i = 0; i < LOADS; i++) held[i] = c->from[i * c->jump];
  } else {
    int depths = (int)min(depth_left, (long)DEPTH);
#pragma unroll
    for (int i = 0; i < LOADS; i++) {
      bool is_inside = c->line + i * c->line_jump < c->lines && c->depth + i * c->depth_jump < depths;
      held[i] = is_inside ? c->from[i * c->jump] : 0;
    }
  }
  c->from += c->advance;
}

static inline void deposit(const Copier *c, const SUM held[LOADS], SUM scale, local Quad *slab) {
  local SUM *to = (local SUM *)slab + c->depth * PITCH + c->line;
#pragma unroll
  for (int i = 0; i < LOADS; i++) to[i * (c->depth_jump * PITCH + c->line_jump)] = scale * held[i];
}

// A work-item's lines come in fours, SIDE fours apart, so that a group's reads of a slab have no bank conflicts.
static inline int line_of(int place, int i) { return (i / 4 * SIDE + place) * 4 + i % 4; }

static inline void take(local const Quad *slab, int depth, int place, SUM values[SPAN]) {
#pragma unroll
  for (int i = 0; i < QUADS; i++) {
    Quad quad = slab[depth * (PITCH / 4) + i * SIDE + place];
    values[4 * i] = quad.x, values[4 * i + 1] = quad.y, values[4 * i + 2] = quad.z, values[4 * i + 3] = quad.w;
  }
}

static inline void add_slabs(SUM sums[SPAN][SPAN], local const Quad *left, local const Quad *right, int x, int y) {
#pragma unroll
  for (int depth = 0; depth < DEPTH; depth++) {
    SUM a[SPAN], b[SPAN];
    take(left, depth, y, a);
    take(right, depth, x, b);
#pragma unroll
    for (int i = 0; i < SPAN; i++) {
#pragma unroll
      for (int j = 0; j < SPAN; j++) sums[i][j] += a[i] * b[j];
    }
  }
}

// The loads come first, so that they are all in flight at once.
static inline void settle_row(SUM sums[SPAN], global T *row, ulong columns, int x, bool is_first_run) {
  SUM totals[SPAN];
#pragma unroll
  for (int j = 0; j < SPAN; j++) {
    totals[j] = is_first_run || line_of(x, j) >= columns ? 0 : row[line_of(x, j) * PRODUCT_STEP];
  }
#pragma unroll
  for (int j = 0; j < SPAN; j++) {
    SETTLE(SUM, totals[j], sums[j]);
    if (line_of(x, j) < columns) row[line_of(x, j) * PRODUCT_STEP] = (T)totals[j];
  }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void multiply(PARAMETERS) {
  // One pair of slabs is filled while the other is read, which takes one barrier a turn.
  local Quad left_slabs[2][DEPTH * PITCH / 4], right_slabs[2][DEPTH * PITCH / 4];

  ulong across = (n + TILE - 1) / TILE, down = (m + TILE - 1) / TILE, group = get_group_id(0);
  ulong first_column = group % across * TILE, first_row = group / across % down * TILE;
  SEEK(group / across / down);

  // Runs of 32 work-items cover 4 by 8 places, which share more of their reads than 2 by 16 would.
  int item = get_local_id(0);
  int x = item % 8 + item / 32 % (SIDE / 8) * 8, y = item / 8 % 4 + item / (4 * SIDE) * 4;

  Copier lefts = copier(left, first_row, m, left_pitch, left_step);
  Copier rights = copier(right, first_column, n, right_pitch, right_step);
  SUM left_held[LOADS], right_held[LOADS], sums[SPAN][SPAN] = {{0}};
  fetch(&lefts, k, left_held);
  fetch(&rights, k, right_held);

  // Held in registers, these and the addresses that follow from them would crowd out the sums.
  volatile local ulong corner, rows, columns, row_pitch;
  if (item == 0) {
    corner = first_row * product_pitch + first_column * PRODUCT_STEP;
    rows = m - first_row, columns = n - first_column, row_pitch = product_pitch;
  }

  int turn = 0;
  for (long depth_left = is_lower && first_column >= first_row + TILE ? 0 : k; depth_left > 0;) {
    const bool is_first_run = !UPDATE && depth_left == (long)k;
    for (const long stop = max(depth_left - RUN, 0L); depth_left > stop; turn ^= 1) {
      deposit(&lefts, left_held, factor, left_slabs[turn]);
      deposit(&rights, right_held, 1, right_slabs[turn]);
      barrier(CLK_LOCAL_MEM_FENCE);

      // These reads are under way during the arithmetic.
      depth_left -= DEPTH;
      fetch(&lefts, depth_left, left_held);
      fetch(&rights, depth_left, right_held);
      add_slabs(sums, left_slabs[turn], right_slabs[turn], x, y);
    }

#pragma unroll
    for (int i = 0; i < SPAN; i++) {
      const int row = line_of(y, i);
      if (row < rows) settle_row(sums[i], product + corner + row * row_pitch, columns, x, is_first_run);
    }
    // Without this, PoCL takes the test of the row to come out alike for every work-item, and writes past the product.
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
