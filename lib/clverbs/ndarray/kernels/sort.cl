// What both shapes of radix sort share. Rows of `length` keys of type KEY are sorted apart, a byte at a time from the
// least significant. For each byte, count_digits counts in each span of a row, the host has the counts scanned, and
// move_keys puts each key in its place. With INDEXED, the keys' first positions in their row go with them.

#define DIGITS 256

// A row has `parts` spans of at most `span` keys.
#define LAYOUT const ulong length, const ulong parts, const ulong span

// BITS is the unsigned type of KEY's size.
#define ALL_BITS ((BITS)~(BITS)0)
#define SIGN_BIT ((BITS)(SIGNED ? ALL_BITS ^ (ALL_BITS >> 1) : 0))
#define LAST_KEY PASTE(as_, KEY)((BITS)(ALL_BITS ^ SIGN_BIT))

// An unsigned number that sorts as the key should. The two zeros are equal, as are all NaNs, which come last.
BITS order_of(const KEY key) {
  const BITS bits = PASTE(as_, BITS)(key);
#if FLOATING
  const BITS magnitude = bits & ~SIGN_BIT;
  if (magnitude > PASTE(as_, BITS)((KEY)INFINITY)) return ALL_BITS;
  return bits & SIGN_BIT ? SIGN_BIT - magnitude : SIGN_BIT + magnitude;
#else
  return bits ^ SIGN_BIT;
#endif
}

uint digit_of(const KEY key, const uint shift) { return (uint)(order_of(key) >> shift) % DIGITS; }

typedef struct {
  // Where the row starts, and where the span starts and ends in it.
  ulong row, start, end;
  // Where the span's count of digit 0 is. Counts are in the order of the sorted keys: by row, digit and span.
  ulong counts;
} Span;

Span span_at(const ulong number, LAYOUT) {
  const ulong row = number / parts, part = number % parts;
  const Span found = {row * length, part * span, min(part * span + span, length), row * DIGITS * parts + part};
  return found;
}
