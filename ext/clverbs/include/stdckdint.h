/* Ruby 4.0's headers include this C23 header if the compiler that built Ruby had it, but libclang before 18 has none.
   This folder is searched last, so a real one wins. */
#define ckd_add(result, a, b) __builtin_add_overflow(a, b, result)
#define ckd_sub(result, a, b) __builtin_sub_overflow(a, b, result)
#define ckd_mul(result, a, b) __builtin_mul_overflow(a, b, result)
