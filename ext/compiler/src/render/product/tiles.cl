// For GPUs: a work-group makes a square tile of the product, from slabs of both operands that it keeps in local memory.
//
// The group is SIDE by SIDE work-items, each of which sums SPAN by SPAN elements in registers.

#define SPAN 8
#define SIDE (TILE / SPAN)
#define TILE WIDTH
// How far along k a slab goes.
#define DEPTH (64 / (int)sizeof(SUM))
#define ITEMS (SIDE * SIDE)
#define QUADS (SPAN / 4)
#define LOADS (TILE * DEPTH / ITEMS)
// The padding spreads a slab's writes over the banks.
#define PITCH (TILE + 4)
// How far along k the sums go before they are settled.
#define RUN (REAL ? 512 : LONG_MAX)

typedef PASTE(SUM, 4) Quad;

// A work-item's part in copying an operand's slabs. A "line" is a row of the left operand, or a column of the right.
typedef struct {
  global const T *from;
  long jump, advance;
  int line, depth, line_jump, depth_jump, lines;
} Copier;

// Neighbouring work-items take neighbouring addresses, whichever way the operand lies.
INLINE Copier copier(Operand operand, ulong first_line, ulong lines) {
  long pitch = operand.pitch, step = operand.step;
  int item = get_local_id(0);
  bool is_along_k = abs(step) <= abs(pitch);
  Copier c;
  c.line = is_along_k ? item / DEPTH : item % TILE;
  c.depth = is_along_k ? item % DEPTH : item / TILE;
  c.line_jump = is_along_k ? ITEMS / DEPTH : 0;
  c.depth_jump = is_along_k ? 0 : ITEMS / TILE;
  c.lines = (int)min(lines - first_line, (ulong)TILE);
  c.from = operand.start + (long)(first_line + c.line) * pitch + c.depth * step;
  c.jump = c.line_jump * pitch + c.depth_jump * step;
  c.advance = DEPTH * step;
  return c;
}

// Reads this work-item's part of the next slab, with zeros beyond the operand's edges.
INLINE void fetch(Copier *c, long depth_left, SUM held[LOADS]) {
  if (c->lines == TILE && depth_left >= DEPTH) {
    UNROLLED (int i = 0; i < LOADS; i++) held[i] = c->from[i * c->jump];
  } else {
    int depths = (int)min(depth_left, (long)DEPTH);
    UNROLLED (int i = 0; i < LOADS; i++) {
      bool is_inside = c->line + i * c->line_jump < c->lines && c->depth + i * c->depth_jump < depths;
      held[i] = is_inside ? c->from[i * c->jump] : 0;
    }
  }
  c->from += c->advance;
}

INLINE void deposit(const Copier *c, const SUM held[LOADS], local Quad *slab) {
  local SUM *to = (local SUM *)slab + c->depth * PITCH + c->line;
  UNROLLED (int i = 0; i < LOADS; i++) to[i * (c->depth_jump * PITCH + c->line_jump)] = held[i];
}

// A work-item's lines come in fours, SIDE fours apart, so that a group's reads of a slab have no bank conflicts.
INLINE int line_of(int place, int i) { return (i / 4 * SIDE + place) * 4 + i % 4; }

INLINE void take(local const Quad *slab, int depth, int place, SUM values[SPAN]) {
  UNROLLED (int i = 0; i < QUADS; i++) {
    Quad quad = slab[depth * (PITCH / 4) + i * SIDE + place];
    values[4 * i] = quad.x, values[4 * i + 1] = quad.y, values[4 * i + 2] = quad.z, values[4 * i + 3] = quad.w;
  }
}

// A product is no fused expression: it may round once for each multiplication and addition.
#pragma OPENCL FP_CONTRACT ON

INLINE void add_slabs(SUM sums[SPAN][SPAN], local const Quad *left, local const Quad *right, int x, int y) {
  UNROLLED (int depth = 0; depth < DEPTH; depth++) {
    SUM a[SPAN], b[SPAN];
    take(left, depth, y, a);
    take(right, depth, x, b);
    UNROLLED (int i = 0; i < SPAN; i++) {
      UNROLLED (int j = 0; j < SPAN; j++) sums[i][j] += a[i] * b[j];
    }
  }
}

#pragma OPENCL FP_CONTRACT OFF

#define BATCH SPAN
#define ROW(e) (corner.row + line_of(y, i))
#define COLUMN(e) (corner.column + line_of(x, e))
#define SUM_OF(e) totals[i][e]

BODY
  // One pair of slabs is filled while the other is read, which takes one barrier a turn.
  local Quad left_slabs[2][DEPTH * PITCH / 4], right_slabs[2][DEPTH * PITCH / 4];
  PROLOGUE

  // Runs of 32 work-items cover 4 by 8 places, which share more of their reads than 2 by 16 would.
  int item = get_local_id(0);
  int x = item % 8 + item / 32 % (SIDE / 8) * 8, y = item / 8 % 4 + item / (4 * SIDE) * 4;

  Copier lefts = copier(left, corner.row, m), rights = copier(right, corner.column, n);
  SUM left_held[LOADS], right_held[LOADS], sums[SPAN][SPAN] = {{0}};
  // No registers are left for these.
  volatile SUM totals[SPAN][SPAN];
  fetch(&lefts, k, left_held);
  fetch(&rights, k, right_held);

  int turn = 0;
  for (long depth_left = k; depth_left > 0;) {
    const bool is_first_run = depth_left == k;
    for (const long stop = max(depth_left - RUN, 0L); depth_left > stop; turn ^= 1) {
      deposit(&lefts, left_held, left_slabs[turn]);
      deposit(&rights, right_held, right_slabs[turn]);
      barrier(CLK_LOCAL_MEM_FENCE);

      // These reads are under way during the arithmetic.
      depth_left -= DEPTH;
      fetch(&lefts, depth_left, left_held);
      fetch(&rights, depth_left, right_held);
      add_slabs(sums, left_slabs[turn], right_slabs[turn], x, y);
    }
    UNROLLED (int i = 0; i < SPAN; i++) UNROLLED (int j = 0; j < SPAN; j++) {
      SUM total = is_first_run ? 0 : totals[i][j];
      SETTLE(SUM, total, sums[i][j]);
      totals[i][j] = total;
    }
  }

  // Without this, PoCL takes the tests of the edges to come out alike for every work-item, and writes past the product.
  barrier(CLK_LOCAL_MEM_FENCE);
  ROLLED (int i = 0; i < SPAN; i++) {
    EPILOGUE
  }
