// What the matrix product's kernels share. Each makes a dense stack of m by n matrices from operands with any strides.
//
//   T    the type of the elements, unsigned for integers, so that overflow wraps
//   SUM  the type in which they are multiplied and added
//   REAL whether that is float or double
//   UPDATE 0, or else the kernel adds to a block of a larger matrix, whose elements are so many Ts apart

// A product is no fused expression: it may round once for each multiplication and addition.
#pragma OPENCL FP_CONTRACT ON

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

// An operand's `pitch` is the stride between the left's rows or the right's columns, and `step` the stride along them.
// `stack` has the extents of the other axes from the innermost, and then zeros; `strides` has an operand's along those.
#define OPERANDS                                                                                   \
  global T *restrict product, ulong m, ulong n, ulong k, ulong matrices, ulong8 stack,             \
      global const T *restrict left, long left_pitch, long left_step, long8 left_strides,          \
      global const T *restrict right, long right_pitch, long right_step, long8 right_strides

// An update has each block's start, and the product's pitch and stride in the stack. It adds `factor` times the product.
// If it `is_lower`, it may leave out what is above the block's diagonal.
#if UPDATE
#define PARAMETERS OPERANDS, long3 starts, ulong product_pitch, ulong product_stride, SUM factor, int is_lower
#define PRODUCT_STEP UPDATE
#else
#define PARAMETERS OPERANDS
#define PRODUCT_STEP 1
#define starts ((long3)0)
#define product_pitch n
#define product_stride (m * n)
#define factor 1
#define is_lower false
#endif

// Where an operand has its matrix for the product's matrix number `index`.
static inline long start_of(ulong index, ulong8 stack, long8 strides) {
  long start = 0;
  // Rotating the vectors keeps them in registers, which indexing them as arrays would not.
  for (; index != 0; stack = stack.s12345670, strides = strides.s12345670) {
    start += (long)(index % stack.s0) * strides.s0;
    index /= stack.s0;
  }
  return start;
}

// Moves the three pointers to matrix number `index`.
#define SEEK(index)                                          \
  product += starts.x + (index) * product_stride;            \
  left += starts.y + start_of(index, stack, left_strides);   \
  right += starts.z + start_of(index, stack, right_strides)
