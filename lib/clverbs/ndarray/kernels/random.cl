// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). The seed is the key, and counter number b gives the b-th block
// of the array: four floats, or two doubles. So an element depends on nothing but the seed and its index.
//
//   DOUBLE  1 for doubles, 0 for floats
//   NORMAL  1 for the standard normal distribution, 0 for [0, 1)
//   LANES   1, or the width of the vectors in which a work-item makes that many blocks at once
//   STEPS   how often a work-item does so

#if LANES == 1
#define WIDE(name) name
#else
#define WIDE(name) PASTE(name, LANES)
#endif

#if DOUBLE
#define T double
#define PER_BLOCK 2
#else
#define T float
#define PER_BLOCK 4
#endif

typedef WIDE(uint) Words;
typedef WIDE(ulong) Longs;
typedef WIDE(T) Reals;
typedef PASTE(T, PER_BLOCK) Block;

#define LOW(longs) WIDE(convert_uint)(longs)
#define HIGH(longs) WIDE(convert_uint)((longs) >> 32)
#define WIDEN(words) WIDE(convert_ulong)(words)

// Turns a counter into its random bits.
static inline void philox(Words x[4], ulong seed) {
  uint key0 = (uint)seed, key1 = (uint)(seed >> 32);
#pragma unroll
  for (int i = 0; i < 10; i++) {
    Longs first = WIDEN(x[0]) * 0xD2511F53UL, second = WIDEN(x[2]) * 0xCD9E8D57UL;
    x[0] = HIGH(second) ^ x[1] ^ key0;
    x[1] = LOW(second);
    x[2] = HIGH(first) ^ x[3] ^ key1;
    x[3] = LOW(first);
    key0 += 0x9E3779B9U;
    key1 += 0xBB67AE85U;
  }
}

// As many of the top bits as the type holds. Nothing is rounded, so every device gives the same number, and never 1.
static inline Reals uniform(const Words x[4], int i) {
#if DOUBLE
  return WIDE(convert_double)((WIDEN(x[2 * i]) << 32 | WIDEN(x[2 * i + 1])) >> 11) * 0x1p-53;
#else
  return WIDE(convert_float)(WIDE(as_int)(x[i] >> 8)) * 0x1p-24f;
#endif
}

// Box and Muller's transform of two uniform numbers. The logarithm's argument is exact, and never 0.
static inline void make_normal(Reals pair[2]) {
  Reals radius = sqrt((T)-2 * log((T)1 - pair[0])), half_turns = (T)2 * pair[1];
  pair[0] = radius * cospi(half_turns);
  pair[1] = radius * sinpi(half_turns);
}

constant ulong LANE_NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

kernel void fill(global T *out, ulong count, ulong seed) {
  for (int step = 0; step < STEPS; step++) {
    ulong first = (((ulong)get_group_id(0) * STEPS + step) * get_local_size(0) + get_local_id(0)) * LANES;
#if LANES == 1
    Longs counter = first;
#else
    Longs counter = first + WIDE(vload)(0, LANE_NUMBERS);
#endif
    Words x[4] = {LOW(counter), HIGH(counter), (Words)0, (Words)0};
    philox(x, seed);

    union {
      Reals wide[PER_BLOCK];
      T lanes[PER_BLOCK][LANES];
    } made;
#pragma unroll
    for (int i = 0; i < PER_BLOCK; i++) made.wide[i] = uniform(x, i);
#if NORMAL
#pragma unroll
    for (int i = 0; i < PER_BLOCK; i += 2) make_normal(made.wide + i);
#endif

    if ((first + LANES) * PER_BLOCK <= count) {
#pragma unroll
      for (int lane = 0; lane < LANES; lane++) {
#if DOUBLE
        Block block = (Block)(made.lanes[0][lane], made.lanes[1][lane]);
#else
        Block block = (Block)(made.lanes[0][lane], made.lanes[1][lane], made.lanes[2][lane], made.lanes[3][lane]);
#endif
        ((global Block *)out)[first + lane] = block;
      }
    } else {
#pragma unroll
      for (int i = 0; i < LANES * PER_BLOCK; i++) {
        if (first * PER_BLOCK + i < count) out[first * PER_BLOCK + i] = made.lanes[i % PER_BLOCK][i / PER_BLOCK];
      }
    }
  }
}
