// What the steps of factoring and of solving share, other than matrix products. Each takes a few columns of every matrix in a stack.
//
//   T, Real   the types of the elements, and of their parts
//   COMPLEX   whether those differ
//   GROUP     the work-items of a group: a power of two
//   UNROLLS   whether short loops must be unrolled, for their arrays to stay in registers

#pragma OPENCL FP_CONTRACT ON

#if COMPLEX
#define ONE ((T)(1, 0))
static inline T times(const T a, const T b) { return (T)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
static inline T conjugate(const T a) { return (T)(a.x, -a.y); }
static inline Real real_part(const T a) { return a.x; }
static inline Real magnitude(const T a) { return fabs(a.x) + fabs(a.y); }

#else
#define ONE ((T)1)
#define times(a, b) ((a) * (b))
#define conjugate(a) (a)
#define real_part(a) (a)
#define magnitude fabs
#endif

// A GPU divides slowly, and one number at a time. So a divisor has its reciprocal, and a quotient is corrected by its
// remainder, which makes an exact one exact. A subnormal divisor is scaled first.
// It has that scale, its scaled value and the reciprocal: as a vector, since Oclgrind cannot run a struct's return.
typedef PASTE(Real, 3) RealDivisor;

static inline RealDivisor real_divisor(const Real b) {
  const Real scale = fabs(b) < 0x1p-100f ? 0x1p64f : 1;
  return (RealDivisor)(scale, b * scale, 1 / (b * scale));
}

static inline T over_real(const T a, const RealDivisor b) {
  const T scaled = a * b.x, rough = scaled * b.z, fine = rough + (scaled - rough * b.y) * b.z;
  return isfinite(fine) ? fine : rough;
}

#if COMPLEX
// Its square would overflow or vanish, if it were not divided by its larger part. It has the conjugate of what that
// leaves, a divisor by its square, and one by that part.
typedef PASTE(Real, 8) Divisor;

static inline Divisor divisor(const T b) {
  const RealDivisor part = real_divisor(fmax(fabs(b.x), fabs(b.y)));
  const T unit = over_real(b, part);
  return (Divisor)(conjugate(unit), real_divisor(dot(unit, unit)), part);
}

static inline T over(const T a, const Divisor b) { return over_real(over_real(times(a, b.s01), b.s234), b.s567); }
#else
#define Divisor RealDivisor
#define divisor real_divisor
#define over over_real
#endif

// A block's layout has its start, and how far apart its rows, its columns and the stack's matrices are.
#define BLOCK(name) global T *name, const long4 name##_layout
#define SEEK(name, matrix) name += name##_layout.x + (matrix) * name##_layout.w
#define AT(name, row, column) name[(row) * name##_layout.y + (column) * name##_layout.z]
#define EACH(index, first, end) for (int index = (first) + get_local_id(0); index < (end); index += GROUP)
#if UNROLLS
#define UNROLLED _Pragma("unroll") for
#else
#define UNROLLED for
#endif
#if GROUP > 1
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define BARRIER
#endif
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
