// A value with its index, for argmin and argmax. A NaN beats every number, and the earlier of two equals wins.

struct ranked {
  VALUE_TYPE value;
  long index;
};

static inline struct ranked ranked(const VALUE_TYPE value, const long index) {
  const struct ranked both = {value, index};
  return both;
}

static inline struct ranked better(const struct ranked a, const struct ranked b) {
  const bool a_beats = a.value BEATS b.value || (IS_NAN(a.value) && !IS_NAN(b.value));
  const bool b_beats = b.value BEATS a.value || (IS_NAN(b.value) && !IS_NAN(a.value));
  return a_beats || (!b_beats && a.index < b.index) ? a : b;
}

