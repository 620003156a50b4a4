// What both shapes of the sorting network share. Rows of `length` keys of type KEY are sorted apart, in local memory.
//
// A network is not stable, so it sorts codes: integers of type CODE that order as their keys should, and that are equal
// only where nobody could tell the results apart. The result has elements of type RESULT.

// The same code serves scalars and vectors: LANES_OF(int) is `int` or, say, `int8`.
#if LANES == 1
#define LANES_OF(name) name
#else
#define LANES_OF(name) PASTE(name, LANES)
#endif
#define CONVERT(type, values) PASTE(convert_, LANES_OF(type))(values)
#define REINTERPRET(type, values) PASTE(as_, LANES_OF(type))(values)
typedef LANES_OF(CODE) Codes;

#define UNROLLED _Pragma("unroll")
#define EACH_ITEM UNROLLED for (uint k = 0; k < ITEMS; k++)
// Only once it is inlined does a function have constant subscripts, which let its arrays be registers.
#define INLINE static inline __attribute__((always_inline))

// A row is made up to a power of two with this code, which never moves from the end.
#define PADDING ((CODE)(sizeof(CODE) == 4 ? INT_MAX : LONG_MAX))

// BITS is an integer type of KEY's size, and a CODE may be wider. No row is longer than POSITIONS.
#define SIGN_BIT (~PADDING)
#define MAGNITUDE_BITS ((CODE)(sizeof(KEY) == 4 ? INT_MAX : LONG_MAX))
#define INFINITY_BITS ((CODE)PASTE(as_, BITS)((KEY)INFINITY))
#define FIRST_NAN (INFINITY_BITS + 2 * POSITIONS)
// What makes an unsigned key that fills a code compare as a signed one.
#define UNSIGNED_BIAS ((BITS)-1 > 0 && sizeof(BITS) == sizeof(CODE) ? SIGN_BIT : 0)

// Signed numbers that sort as the keys should. Zeros and NaNs are the only keys that are equal yet differ in their
// bits, so they are told apart by position. The room for that comes from the many patterns that NaNs give up.
INLINE Codes order_of(const Codes bits, const Codes position) {
#if FLOATING
  // The cap keeps a NaN from overflowing. It is cast because Oclgrind gets the min of a vector and a scalar wrong.
  const Codes magnitude = bits & MAGNITUDE_BITS, capped = min(magnitude, (Codes)INFINITY_BITS);
  // Choices between ready values need no branches, which would make a GPU's loads wait for each other.
  const Codes negative = -capped, positive = capped + POSITIONS, not_a_number = FIRST_NAN + position;
  Codes order = bits < 0 ? negative : positive;
  order = magnitude == 0 ? position : order;
  return magnitude > INFINITY_BITS ? not_a_number : order;
#else
  return bits ^ UNSIGNED_BIAS;
#endif
}

// With INDEXED, a code has its key's position in its low bits. A 64-bit key leaves no room for that, so it is sorted
// BY_HALVES: by its low half, and then by its high half, starting from the `earlier` positions that the first gave.
#define ROWS_IN global const KEY *keys, global const long *earlier
#define SECOND_HALF (BY_HALVES && earlier)

INLINE CODE bits_of(const KEY key) { return PASTE(as_, BITS)(key); }

INLINE Codes encode(const Codes bits, const Codes position, const bool second_half) {
  if (!INDEXED) return order_of(bits, position);

  Codes order = order_of(bits, (Codes)0);
#if BY_HALVES
  order = second_half ? order >> 32 : order & (CODE)UINT_MAX;
#endif
  return order * POSITIONS + position;
}

// What a code stands for, unless that has to be looked up in its row.
INLINE LANES_OF(RESULT) decode(const Codes code) {
#if INDEXED
  return CONVERT(long, code & (POSITIONS - 1));
#elif FLOATING
  return REINTERPRET(KEY, code < 0 ? SIGN_BIT - code : code - POSITIONS);
#else
  return CONVERT(KEY, code ^ UNSIGNED_BIAS);
#endif
}

// Whether a code holds only the position of a zero or a NaN. As a macro, it takes a vector of codes too.
#define ONLY_POSITION(code) (FLOATING && !INDEXED && ((code & -POSITIONS) == 0 || (code & -POSITIONS) == FIRST_NAN))

// The result for a code of any kind, given what `decode` made of it.
INLINE RESULT look_up(ROWS_IN, const uint row, const CODE code, const RESULT decoded) {
  const uint origin = row + (code & (POSITIONS - 1));
  if (SECOND_HALF) return earlier[origin];
  if (ONLY_POSITION(code)) return keys[origin];
  return decoded;
}

// The network is Batcher's bitonic sort, in the form whose comparisons all ascend. It works on a tile's slots a set at
// a time: ITEMS slots that are compared only with each other for log2(ITEMS) stages, which so run in registers.

// On a GPU, a gap after every ITEMS slots puts the sets of neighbouring work-items in different banks.
#define PLACE(slot) ((slot) + (LANES == 1 ? (slot) / ITEMS : 0))

// One stage, which orders each pair whose subscripts differ by the bits of `mask`.
INLINE void compare(Codes *held, const uint mask) {
  EACH_ITEM if (k < (k ^ mask)) {
    const Codes one = held[k], other = held[k ^ mask];
    held[k] = min(one, other);
    held[k ^ mask] = max(one, other);
  }
}

// The stages that sort bitonic blocks of `block` codes. With `mirrored`, a block is two sorted runs instead.
INLINE void merge(Codes *held, const uint block, const bool mirrored) {
  UNROLLED for (uint gap = ITEMS / 2; gap > 0; gap /= 2) {
    if (mirrored && 2 * gap == block) compare(held, 2 * gap - 1);
    else if (gap < block) compare(held, gap);
  }
}

// Sorts a set of adjacent slots, or each of the rows in it if they are shorter.
INLINE void sort_set(local Codes *tile, const uint set, const uint padded) {
  local Codes *slots = tile + PLACE(set * ITEMS);
  Codes held[ITEMS];
  EACH_ITEM held[k] = slots[k];
  UNROLLED for (uint block = 2; block <= ITEMS; block *= 2) {
    if (block <= padded) merge(held, block, true);
  }
  EACH_ITEM slots[k] = held[k];
}

// A set is spread evenly over its block, or else holds several blocks.
INLINE uint stride_in(const uint block) { return block > ITEMS ? block / ITEMS : 1; }
INLINE uint first_slot(const uint set, const uint stride) { return (set & -stride) * ITEMS + (set & (stride - 1)); }

// A set's share of the first stages in merging blocks of `block` slots. They leave bitonic blocks of block / ITEMS.
INLINE void merge_set(local Codes *tile, const uint set, const uint block, const bool mirrored) {
  const uint stride = stride_in(block), first = first_slot(set, stride);
  local Codes *lower = tile + PLACE(first), *upper = tile + PLACE(mirrored ? first ^ (stride - 1) : first);
  Codes held[ITEMS];
  EACH_ITEM held[k] = (k < ITEMS / 2 ? lower : upper)[PLACE(k * stride)];
  merge(held, block > ITEMS ? ITEMS : block, mirrored);
  EACH_ITEM (k < ITEMS / 2 ? lower : upper)[PLACE(k * stride)] = held[k];
}
