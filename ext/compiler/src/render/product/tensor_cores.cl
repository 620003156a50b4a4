// For NVIDIA's tensor cores, through inline PTX. Slabs of both operands pass through a ring of stages in local memory,
// and each warp keeps a part of the tile in its registers.
//
//   DOWN, ACROSS  the warps of a group
//   FORMAT        what the cores multiply: F16, TF32 or F64. Floats are widened to F64, which loses nothing.
//   LEFT, RIGHT   each operand's Slab

#define F16 1
#define TF32 2
#define F64 3

#define ITEM ((uint)get_local_id(0))
#define LANE ((int)(ITEM % 32))
#define WARP ((int)(ITEM / 32))
#define ITEMS (32 * DOWN * ACROSS)
// A warp's part has so many squares of 16 by 16, and starts here.
#define ROWS (HEIGHT / DOWN / 16)
#define COLUMNS (WIDTH / ACROSS / 16)
#define TOP (WARP / ACROSS * ROWS * 16)
#define SIDE (WARP % ACROSS * COLUMNS * 16)

// A slab goes 64 bytes along k, which one instruction takes half of.
#define SIZE ((int)sizeof(T))
#define DEPTH (64 / SIZE)
#define STAGES 3
#define STAGE_BYTES (64 * (HEIGHT + WIDTH))

#define PTX(text) __asm__ volatile(text ::: "memory")
#define ADDRESS(at) "r"((uint)(size_t)(at))

// A slab lies as its operand does. A `pack` is the elements that are copied at once: 16 bytes if those are aligned, or else one.
typedef struct { int lines, pack; bool is_along_k; } Slab;

// Its runs of 16 bytes are shuffled, so that a warp's reads fall in different banks.
INLINE int byte_of(const Slab slab, const int line, const int depth) {
  if (slab.is_along_k) return line * 64 + (depth * SIZE ^ ((line & 2) << 4 | (line & 4) << 2));
  return depth * slab.lines * SIZE + (line * SIZE ^ ((depth & 3) << 5 | (SIZE == 2 ? depth & 4 : 0) << 2));
}

// The byte of an element that lies a constant further than a lane's own, in a form that takes few registers.
INLINE int moved(const Slab slab, const int own, const int lines, const int depths) {
  const int shift = byte_of(slab, lines, depths);
  return (own ^ (shift & 127)) + (shift & ~127);
}

// Copying

// The line and the depth of a slab's pack.
INLINE int2 place_of(const Slab slab, const uint pack) {
  const uint at = pack * slab.pack;
  return slab.is_along_k ? (int2)(at / DEPTH, at % DEPTH) : (int2)(at % slab.lines, at / slab.lines);
}

// A work-item's part in copying an operand's slabs, from the last to the first. Only the last may be ragged.
typedef struct { global const T *from; long jump, advance; int to, lines_left; } Copier;

INLINE Copier copier(const Slab slab, const Operand operand, const Index first_line, const Index lines, const Index last) {
  const int2 own = place_of(slab, ITEM), jump = place_of(slab, ITEMS);
  const long pitch = slab.pack > 1 && !slab.is_along_k ? 1 : operand.pitch, step = slab.pack > 1 && slab.is_along_k ? 1 : operand.step;
  return (Copier){operand.start + (first_line + own.x) * pitch + (last + own.y) * step, jump.x * pitch + jump.y * step, -DEPTH * step,
                  byte_of(slab, own.x, own.y), min(lines - first_line, (Index)slab.lines) - own.x};
}

// The operand has `depths` left, so nothing is copied once that is 0. A ragged slab's others become zeros. Lines beyond
// the operand are left as they are, since nothing is stored of their sums.
INLINE void copy(const Slab slab, Copier *c, local char *stage, const Index depths, const bool is_ragged) {
  UNROLLED (int i = 0; i < slab.lines * DEPTH / slab.pack / ITEMS; i++) {
    const int2 shift = place_of(slab, i * ITEMS);
    local char *to = stage + moved(slab, c->to, shift.x, shift.y);
    global const T *from = c->from + i * c->jump;
    const int is_wanted = shift.x < (depths > 0 ? c->lines_left : 0);
    // Of the pack, so much is within the operand.
    const int ahead = depths - place_of(slab, ITEM).y - shift.y;
    const int bytes = SIZE * (is_ragged ? clamp(slab.is_along_k ? ahead : ahead * slab.pack, 0, slab.pack) : slab.pack);
#define COPY(how, sizes)                                                                                        \
  __asm__ volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; @p cp.async." how ".shared.global [%0], [%1], " sizes "; }" \
                   ::ADDRESS(to), "l"(from), "r"(is_wanted), "n"(SIZE), "r"(bytes) : "memory")
    if (slab.pack > 1 && is_ragged) COPY("cg", "16, %4");
    else if (slab.pack > 1) COPY("cg", "16");
    else if (SIZE > 2) COPY("ca", "%3, %4");
    else *(local T *)to = is_wanted && bytes ? *from : 0;
  }
  c->from += c->advance;
}

INLINE void fill(local char *stage, Copier *lefts, Copier *rights, const Index depths, const bool is_ragged) {
  copy(LEFT, lefts, stage, depths, is_ragged);
  copy(RIGHT, rights, stage + 64 * HEIGHT, depths, is_ragged);
  PTX("cp.async.commit_group;");
}

// Until all but the latest few stages are full.
#define AWAIT(pending)                                                   \
  __asm__ volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory"); \
  barrier(CLK_LOCAL_MEM_FENCE)

// Multiplying

// A lane's words of 16 lines by 32 bytes: two in each of two lines.
typedef struct { uint words[2][2]; } Fragment;

// Which line of the 16 a `quad` of lanes has. Floats that lie across k are read in pairs.
INLINE int line_of(const Slab slab, const int quad, const int which) {
  return SIZE == 4 && !slab.is_along_k ? 2 * quad + which : quad + 8 * which;
}

INLINE Fragment take(const Slab slab, const bool is_left, local const char *stage, const int first, const int line, const int depth) {
  Fragment f;
  if (SIZE == 8 || (SIZE == 4 && !slab.is_along_k)) {
    const int own = byte_of(slab, first + line_of(slab, LANE / 4, 0), LANE % 4);
    UNROLLED (int i = 0; i < 2; i++) {
      const uint2 pair = *(local const uint2 *)(stage + (SIZE == 8 ? moved(slab, own, line + 8 * i, depth) : moved(slab, own, line, depth + 4 * i)));
      if (SIZE == 8) f.words[i][0] = pair.x, f.words[i][1] = pair.y;
      else f.words[0][i] = pair.x, f.words[1][i] = pair.y;
    }
    return f;
  }
  // The four matrices come in the order in which an instruction takes its left operand's registers, or its right's.
  const int i = is_left ? LANE / 8 % 2 : LANE / 16, j = is_left ? LANE / 16 : LANE / 8 % 2;
  const int own = byte_of(slab, first + 8 * i + (slab.is_along_k ? LANE % 8 : 0), DEPTH / 4 * j + (slab.is_along_k ? 0 : LANE % 8));
  uint a, b, c, d;
#define LOAD(how)                                                                           \
  __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4" how ".shared.b16 {%0, %1, %2, %3}, [%4];" \
                   : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : ADDRESS(stage + moved(slab, own, line, depth)) : "memory")
  if (slab.is_along_k) LOAD("");
  else LOAD(".trans");
  return (Fragment){{{a, is_left ? c : b}, {is_left ? b : c, d}}};
}

// The cores cut a float down to TF32. Adding most of a last place first makes that a rounding, and keeps a NaN one.
#if FORMAT == F16
#define FACTOR(word) "r"(word)
#define SHAPE "m16n8k16.row.col.f32.f16.f16.f32"
#elif FORMAT == TF32
#define FACTOR(word) "r"(as_uint(as_float(word) * 1.00035f))
#define SHAPE "m16n8k8.row.col.f32.tf32.tf32.f32"
#else
#define FACTOR(word) "d"((double)as_float(word))
#define SHAPE "m16n8k8.row.col.f64.f64.f64.f64"
#endif

#if FORMAT == F64
typedef double Total;
#define TOTALS "+d"(t[0]), "+d"(t[1]), "+d"(t[2]), "+d"(t[3])
#else
typedef float Total;
#define TOTALS "+f"(t[0]), "+f"(t[1]), "+f"(t[2]), "+f"(t[3])
#endif

// 16 of the left's lines by 8 of the right's.
INLINE void multiply(Total *t, const uint (*a)[2], const uint *b) {
#if FORMAT == F64
#define WHOLE(words) "d"(as_double((uint2)(words[0], words[1])))
  if (SIZE == 8) {
    __asm__ volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : TOTALS : WHOLE(a[0]), WHOLE(a[1]), WHOLE(b));
    return;
  }
#endif
  __asm__ volatile("mma.sync.aligned." SHAPE " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                   : TOTALS : FACTOR(a[0][0]), FACTOR(a[1][0]), FACTOR(a[0][1]), FACTOR(a[1][1]), FACTOR(b[0]), FACTOR(b[1]));
}

typedef struct { Fragment left[ROWS], right[COLUMNS]; } Fragments;

INLINE void take_all(Fragments *f, local const char *stage, const int depth) {
  UNROLLED (int i = 0; i < ROWS; i++) f->left[i] = take(LEFT, true, stage, TOP, 16 * i, depth);
  UNROLLED (int j = 0; j < COLUMNS; j++) f->right[j] = take(RIGHT, false, stage + 64 * HEIGHT, SIDE, 16 * j, depth);
}

INLINE void multiply_all(Total totals[ROWS][2 * COLUMNS][4], const Fragments *f) {
  UNROLLED (int i = 0; i < ROWS; i++) {
    UNROLLED (int j = 0; j < 2 * COLUMNS; j++) multiply(totals[i][j], f->left[i].words, f->right[j / 2].words[j % 2]);
  }
}

// A warp passes its sums through local memory, 16 rows at a time, so that its lanes get neighbouring columns.
#define PITCH (16 * COLUMNS + 1)
#define BATCH 16
#define ROW(e) (corner.row + TOP + 16 * square + (e))
#define COLUMN(e) (corner.column + SIDE + x)
#define SUM_OF(e) sums[(e) * PITCH + x]

BODY
  local uint4 memory[STAGES * STAGE_BYTES / 16] __attribute__((aligned(128)));
  local char *const stages = (local char *)memory;
  PROLOGUE

  const Index last = (k - 1) / DEPTH * DEPTH;
  Copier lefts = copier(LEFT, left, corner.row, m, last), rights = copier(RIGHT, right, corner.column, n, last);
  fill(stages, &lefts, &rights, k - last, true);
  ROLLED (int i = 1; i < STAGES; i++) fill(stages + i * STAGE_BYTES, &lefts, &rights, last - (i - 1) * DEPTH, false);

  Total totals[ROWS][2 * COLUMNS][4];
  UNROLLED (int i = 0; i < ROWS; i++) UNROLLED (int j = 0; j < 2 * COLUMNS; j++) UNROLLED (int e = 0; e < 4; e++) totals[i][j][e] = 0;
  // One half of a slab is read while the other is multiplied. Once both are in registers, the stage is filled again.
  Fragments former, latter;
  AWAIT(STAGES - 1);
  take_all(&former, stages, 0);
  int turn = 0;
  ROLLED (Index depths = last; depths >= 0; depths -= DEPTH) {
    take_all(&latter, stages + turn, DEPTH / 2);
    multiply_all(totals, &former);
    AWAIT(STAGES - 2);
    fill(stages + turn, &lefts, &rights, depths - (STAGES - 1) * DEPTH, false);
    turn = turn == (STAGES - 1) * STAGE_BYTES ? 0 : turn + STAGE_BYTES;
    take_all(&former, stages + turn, 0);
    multiply_all(totals, &latter);
  }

  barrier(CLK_LOCAL_MEM_FENCE);
  local SUM *const sums = (local SUM *)stages + WARP * 16 * PITCH;
  ROLLED (int square = 0; square < ROWS; square++) {
    UNROLLED (int j = 0; j < 2 * COLUMNS; j++) UNROLLED (int e = 0; e < 4; e++) {
      sums[line_of(LEFT, LANE / 4, e / 2) * PITCH + j / 2 * 16 + line_of(RIGHT, LANE % 4 * 2 + e % 2, j % 2)] = totals[0][j][e];
      // The next square moves up, since registers cannot be indexed.
      UNROLLED (int i = 1; i < ROWS; i++) totals[i - 1][j][e] = totals[i][j][e];
    }
    PTX("bar.warp.sync -1;");
    ROLLED (int x = LANE; x < 16 * COLUMNS; x += 32) {
      EPILOGUE
    }
    PTX("bar.warp.sync -1;");
  }
