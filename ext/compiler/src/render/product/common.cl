// What the matrix product's kernels share. A work-group makes one tile of one m by n matrix in a stack.
//
//   T              the type of the operands' elements, unsigned for integers, so that overflow wraps
//   SUM            the type of the sums
//   REAL           whether that is float or double
//   Index          the type of sizes and strides
//   HEIGHT, WIDTH  a tile's rows and columns
//
// Each kernel's file ends in its body, where the compiler fills in two lines:
//
//   PROLOGUE  defines m, n, k, the tile's `corner`, and the operands `left` and `right`
//   EPILOGUE  computes and stores all that follows from BATCH sums: SUM_OF(e), which is at ROW(e) and COLUMN(e)

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll") for
#define ROLLED _Pragma("unroll 1") for

// A "line" is a row of the left operand, or a column of the right. `pitch` is the stride between lines, and `step` that along them.
typedef struct { global const T *start; Index pitch, step; } Operand;
typedef struct { Index matrix, row, column; } Corner;

// Tiles are numbered down bands of a few rows, so that those which run together share their operands in the cache.
INLINE Corner corner_of(const Index m, const Index n) {
  const uint group = get_group_id(0), across = (n + WIDTH - 1) / WIDTH, down = (m + HEIGHT - 1) / HEIGHT;
  const uint tile = group % (across * down), top = tile / across & ~7, height = min(down - top, 8u), within = tile - top * across;
  return (Corner){group / (across * down), (Index)(top + within % height) * HEIGHT, (Index)(within / height) * WIDTH};
}

// A long sum of reals drifts, so each is made in short runs. This adds a run to the total, and leaves in `run` what
// rounding has lost of it, for the next run to start from.
#if REAL
#define SETTLE(Type, total, run)                             \
  {                                                          \
    const Type settled = total + run;                        \
    run = isfinite(settled) ? run - (settled - total) : 0;   \
    total = settled;                                         \
  }
#else
#define SETTLE(Type, total, run) (total += run, run = 0)
#endif
