// One pass of a Fourier transform, in Stockham's form: many short transforms, here called lines, whose results are
// written in order. A work-group transforms a few lines in local memory, in stages of butterflies that work in place.
//
//   T, Index      the types of a number's parts, and of places in the array
//   LANES         1, or the lines that a CPU's work-item has in its vectors
//   LENGTH        the points of a line
//   LINES, SHARE  a group has so many lines, and so many work-items for each
//   READS_ALONG   whether a line's points are neighbours in the input, rather than the lines; WRITES_ALONG likewise
//   TWIDDLED      whether an earlier pass has run
//   REAL_INPUT    whether the input has no imaginary parts
//   STAGES(X)     X(radix, product of the earlier radices, first of its roots) for each stage
//   FIRST_RADIX   the first of those, which is the largest
//   LITERAL(x)    x as a T
//   BUTTERFLIES   defines butterflyN(Complex v[N]) for each radix

#pragma OPENCL FP_CONTRACT ON

#if LANES == 1
typedef T Real;
#else
typedef PASTE(T, LANES) Real;
#endif

typedef PASTE(T, 2) Pair;
typedef struct __attribute__((aligned(2 * sizeof(Real)))) { Real re, im; } Complex;

// Odd pitches put the first stage's blocks, and the lines, in different banks.
#define BLOCK_PITCH (LENGTH / FIRST_RADIX | 1)
#define LINE_PITCH (FIRST_RADIX * BLOCK_PITCH | 1)
#define UNROLLED _Pragma("unroll") for
#define INLINE static inline __attribute__((always_inline))

BUTTERFLIES

INLINE Complex times(const Complex a, const Real re, const Real im) {
  return (Complex){a.re * re - a.im * im, a.re * im + a.im * re};
}

// The array is [outer, length, inner]. `across` lines lie side by side in the input, and `run` in the output.
typedef struct { Index lines, across, run, inner; } Layout;

// Where a work-item's lines start, and by how many half turns each point lags behind the one before.
typedef struct {
  Index from[LANES], to[LANES];
  union { Real all; T at[LANES]; } lag;
  // How many of the lanes have a line.
  uint count;
} Place;

INLINE Place locate(const uint line, const Layout layout) {
  const Index first = ((Index)get_group_id(0) * LINES + line) * LANES;
  Place place;
  place.count = first < layout.lines ? min(layout.lines - first, (Index)LANES) : 0;
  for (uint lane = 0; lane < LANES; lane++) {
    const Index number = min(first + lane, layout.lines - 1), column = number % layout.across, within = column % layout.run;
    place.from[lane] = (number - column) * LENGTH + column;
    place.to[lane] = (number - within) * LENGTH + within;
    place.lag.at[lane] = TWIDDLED ? (T)(2 * (within / layout.inner)) / (T)(layout.run / layout.inner * LENGTH) : 0;
  }
  return place;
}

INLINE Complex lag_of(const Place *place, const uint point) {
  const Real half_turns = place->lag.all * (T)point;
  return (Complex){cospi(half_turns), -sinpi(half_turns)};
}

#define SIDE_BY_SIDE(starts) (LANES > 1 && (starts)[LANES - 1] - (starts)[0] == LANES - 1)
#define PAIRS_AT(at) ((global struct __attribute__((packed, may_alias)) { PASTE(T, 16) all; } *)(at))->all

INLINE Complex read(global const T *input, const Place *place, const Index distance, const T sign) {
#if LANES > 1 && !REAL_INPUT
  if (!READS_ALONG && SIDE_BY_SIDE(place->from)) {
    const PASTE(T, 16) pairs = PAIRS_AT(input + 2 * (ulong)(place->from[0] + distance));
    return (Complex){pairs.even, pairs.odd * sign};
  }
#endif
  union { Complex all; T parts[2][LANES]; } point;
  UNROLLED (uint lane = 0; lane < LANES; lane++) {
    const Index at = place->from[lane] + distance;
    const Pair pair = REAL_INPUT ? (Pair)(input[at], 0) : ((global const Pair *)input)[at];
    point.parts[0][lane] = pair.x, point.parts[1][lane] = pair.y;
  }
  return (Complex){point.all.re, point.all.im * sign};
}

INLINE void write(global Pair *output, const Place *place, const Index distance, const Real re, const Real im) {
#if LANES == 1
  if (place->count) output[place->to[0] + distance] = (Pair)(re, im);
#else
  const union { PASTE(T, 16) all; Pair at[LANES]; } pairs = {((PASTE(T, 16))(re, im)).s08192a3b4c5d6e7f};
  if (!WRITES_ALONG && SIDE_BY_SIDE(place->to)) {
    PAIRS_AT(output + place->to[0] + distance) = pairs.all;
  } else {
    UNROLLED (uint lane = 0; lane < LANES; lane++) if (lane < place->count) output[place->to[lane] + distance] = pairs.at[lane];
  }
#endif
}

// Where in a line the block starts that leads to the frequencies with this remainder.
#define PITCH_AFTER(radix, before) ((before) == 1 ? BLOCK_PITCH : LENGTH / ((before) * (radix)))
#define ADD_DIGIT(radix, before, roots) +remainder / (before) % (radix) * PITCH_AFTER(radix, before)
INLINE uint block_start(const uint remainder) { return 0 STAGES(ADD_DIGIT); }

// The first stage's points lag by a base and multiples of a step. Products of a few exact powers stay accurate.
INLINE void undo_lag(Complex v[FIRST_RADIX], const Complex base, const Complex steps[4]) {
  Complex factors[FIRST_RADIX] = {base};
  UNROLLED (uint q = 1; q < FIRST_RADIX; q++) {
    const uint bit = q >= 8 ? 3 : q >= 4 ? 2 : q >= 2;
    factors[q] = times(factors[q - (1 << bit)], steps[bit].re, steps[bit].im);
  }
  UNROLLED (uint q = 0; q < FIRST_RADIX; q++) v[q] = times(v[q], factors[q].re, factors[q].im);
}

// A CPU moves lines that lie one after another in loops of their own. A butterfly's points of all its lines might
// else fall into one set of the cache.
#define READS_FIRST (LANES > 1 && READS_ALONG)
#define WRITES_LAST (LANES > 1 && WRITES_ALONG)
#define READ(point) read(input, &place, (point) * across, signs.x)
#define WRITE(point, value) write(output, &place, (point) * run, (value).re * scale, (value).im * (signs.y * scale))

#define STAGE(radix, before, first_root)                                                                       \
  {                                                                                                            \
    const bool is_first = (before) == 1, is_last = (before) * (radix) == LENGTH;                               \
    const bool is_along = is_first ? READS_ALONG : WRITES_ALONG;                                               \
    const uint line = is_along ? item / SHARE : item % LINES;                                                  \
    const uint gap = LENGTH / ((before) * (radix)), pitch = PITCH_AFTER(radix, before);                        \
    const Place place = locate(line, layout);                                                                  \
    Complex steps[4];                                                                                          \
    UNROLLED (uint bit = 0; bit < 4; bit++) if (is_first && TWIDDLED) steps[bit] = lag_of(&place, gap << bit); \
    for (uint number = is_along ? item % SHARE : item / LINES; number < LENGTH / (radix); number += SHARE) {   \
      const uint remainder = number % (before), offset = number / (before);                                    \
      local Complex *own = tile + line * LINE_PITCH + block_start(remainder) + offset;                         \
      Complex v[FIRST_RADIX];                                                                                  \
      UNROLLED (uint q = 0; q < (radix); q++) {                                                                \
        v[q] = is_first && !READS_FIRST ? READ(offset + q * gap) : own[q * pitch];                             \
      }                                                                                                        \
      if (is_first && TWIDDLED) undo_lag(v, lag_of(&place, offset), steps);                                    \
      butterfly##radix(v);                                                                                     \
      UNROLLED (uint q = 0; q < (radix); q++) {                                                                \
        const Pair root = is_last ? (Pair)0 : roots[(first_root) + q * gap + offset];                          \
        if (is_last && !WRITES_LAST) WRITE(remainder + q * (before), v[q]);                                    \
        else own[q * pitch] = is_last || q == 0 ? v[q] : times(v[q], root.x, root.y);                          \
      }                                                                                                        \
    }                                                                                                          \
    if (!is_last) barrier(CLK_LOCAL_MEM_FENCE);                                                                \
  }

// The imaginary parts are multiplied by `signs` as they are read and written, which makes the transform an inverse.
kernel __attribute__((reqd_work_group_size(LINES * SHARE, 1, 1))) void transform(
    global Pair *restrict output, global const T *restrict input, global const Pair *restrict roots, const Index lines,
    const Index across, const Index run, const Index inner, const Pair signs, const T scale) {
  local Complex tile[LINES * LINE_PITCH];
  const Layout layout = {lines, across, run, inner};
  const uint item = get_local_id(0);
#if READS_FIRST || WRITES_LAST
  const Place place = locate(0, layout);
#endif
#if READS_FIRST
  for (uint block = 0; block < FIRST_RADIX; block++) {
    for (uint at = 0; at < LENGTH / FIRST_RADIX; at++) tile[block * BLOCK_PITCH + at] = READ(block * (LENGTH / FIRST_RADIX) + at);
  }
#endif
  STAGES(STAGE)
#if WRITES_LAST
  for (uint point = 0; point < LENGTH; point++) WRITE(point, tile[block_start(point)]);
#endif
}
