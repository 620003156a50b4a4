// The operations that need more than an expression. Each is defined for a type by the expressions that use it.
// Integers are computed in U, an unsigned type of at least 32 bits, in which overflow wraps.

// A CPU traps on a zero divisor, and on the least integer over -1. Those divide by 1 instead: a branch around the
// division makes PoCL 6.0 abort in its compiler.
#define SAFE_DIVISOR(T, b) (b == 0 || ((T)-1 < 0 && b == (T)-1) ? 1 : b)

#define DEFINE_floor_divide(T, U)                                    \
  static inline T floor_divide_##T(T a, T b) {                       \
    const T divisor = SAFE_DIVISOR(T, b), rest = a % divisor;        \
    const T whole = a / divisor - (rest != 0 && (a < 0) != (b < 0)); \
    return divisor == b ? whole : (T)((U)a * (U)b);                  \
  }

#define DEFINE_floor_modulo(T, U)                                    \
  static inline T floor_modulo_##T(T a, T b) {                       \
    const T rest = a % (T)SAFE_DIVISOR(T, b);                        \
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;     \
  }

#define DEFINE_real_modulo(T, U)                                     \
  static inline T real_modulo_##T(T a, T b) {                        \
    const T rest = fmod(a, b);                                       \
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;     \
  }

#define DEFINE_integer_power(T, U)                                   \
  static inline T integer_power_##T(T a, T b) {                      \
    if (b < 0) return a == 1 || a == (T)-1 ? (b & 1 ? a : 1) : 0;    \
    U result = 1;                                                    \
    for (U base = a, bits = b; bits != 0; bits >>= 1, base *= base)  \
      if (bits & 1) result *= base;                                  \
    return (T)result;                                                \
  }

// A half is held as its bits, since few devices have variables of that type. N is empty, or a number of lanes.
#define DEFINE_from_half(N)                                          \
  static inline float##N half_to_float##N(ushort##N bits) {          \
    return vload_half##N(0, (const half *)&bits);                    \
  }

#define DEFINE_to_half(T, N)                                         \
  static inline ushort##N T##N##_to_half(T##N real) {                \
    ushort##N bits;                                                  \
    vstore_half##N##_rte(real, 0, (half *)&bits);                    \
    return bits;                                                     \
  }

// Beside one huge angle, PoCL gets the small ones in a vector of floats wrong. So then each lane has a call of its own.
#define DEFINE_periodic(name, N)                                                     \
  __attribute__((noinline)) static float##N name##_apart(float##N angles) {          \
    union { float##N all; float at[N]; } lanes = {angles};                           \
    for (int i = 0; i < N; i++) lanes.at[i] = name((float##N)(lanes.at[i])).s0;      \
    return lanes.all;                                                                \
  }                                                                                  \
  static inline float##N name##_of_lanes(float##N angles) {                          \
    return any(fabs(angles) >= 0x1p22f) ? name##_apart(angles) : name(angles);       \
  }
