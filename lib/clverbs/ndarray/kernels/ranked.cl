// A value with its index, for argmin and argmax. A NaN beats every number, and the earlier of two equals wins.
// The pair is a long2 with the value's bits first, since Oclgrind cannot run an inlined function that returns a struct.

typedef union {
  long bits;
  VALUE_TYPE value;
} RankedValue;

static inline long2 ranked(const VALUE_TYPE value, const long index) {
  RankedValue both = {0};
  both.value = value;
  return (long2)(both.bits, index);
}

static inline long2 better(const long2 a, const long2 b) {
  const RankedValue one = {a.x}, other = {b.x};
  const bool a_beats = one.value BEATS other.value || (IS_NAN(one.value) && !IS_NAN(other.value));
  const bool b_beats = other.value BEATS one.value || (IS_NAN(other.value) && !IS_NAN(one.value));
  return a_beats || (!b_beats && a.y < b.y) ? a : b;
}
