// Writes or adds `count` rows of values to those rows of `target` that `positions` name. One value stands for all.
//
//   T         the type of the elements, unsigned for integers; IS_FLOAT and the like say which it is
//   POSITION  the type of the positions
//   PARALLEL  0 if one work-item does it all, in order
//   BINS      the longest target that `tally` takes

#define PARAMETERS                                                                                      \
  global T *target, const ulong length, const ulong width, global const POSITION *restrict positions,   \
      const ulong count, global const T *restrict values, const ulong value_count, global uint *owners

#define EACH(index, end) for (ulong index = get_global_id(0); index < (end); index += get_global_size(0))

// Runs a statement for each element, which sees its `number` among the positions, its `row`, its `place` and its
// `value`. The row is tested again, since another thread may have written to the positions.
#define VISIT(column, statement)                                          \
  {                                                                       \
    const ulong row = positions[number], place = row * width + column;    \
    const T value = values[value_count > 1 ? number * width + column : 0]; \
    if (row < length) statement;                                          \
  }

#if PARALLEL
#define EACH_ELEMENT(statement)                           \
  EACH(at, count * width) {                               \
    const ulong number = width == 1 ? at : at / width;    \
    VISIT(at - number * width, statement)                 \
  }
#else
#define EACH_ELEMENT(statement) \
  EACH(number, count) for (ulong column = 0; column < width; column++) VISIT(column, statement)
#endif

// With `owners`, only a row's owner writes it.
kernel void store(PARAMETERS) { EACH_ELEMENT(if (!owners || owners[row] == number) target[place] = value) }

#if PARALLEL
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

// These two make each row's last position its owner, and touch no other row.
kernel void disown(PARAMETERS) { EACH(number, count) VISIT(0, atomic_xchg(owners + row, 0)) }
kernel void claim(PARAMETERS) { EACH(number, count) VISIT(0, atomic_max(owners + row, (uint)number)) }
#endif

#if IS_UINT || IS_ULONG || IS_FLOAT || IS_DOUBLE
#define ADD_BY_EXCHANGE(Bits, exchange)                                                   \
  for (Bits seen = 0, old = 1; seen != old;) {                                            \
    old = seen;                                                                           \
    seen = exchange((global Bits *)at, old, as_##Bits(PASTE(as_, T)(old) + value));       \
  }

static inline void add_to(global T *at, const T value) {
#if !PARALLEL
  *at += value;
#elif IS_UINT
  atomic_add(at, value);
#elif IS_ULONG
  atom_add(at, value);
#elif IS_DOUBLE && defined __NV_CL_C_VERSION
  asm volatile("red.global.add.f64 [%0], %1;" ::"l"(at), "d"(value));
#elif IS_DOUBLE
  ADD_BY_EXCHANGE(ulong, atom_cmpxchg)
#else
#ifdef __NV_CL_C_VERSION
  // This instruction takes subnormal numbers for 0, which beside a larger value changes nothing.
  if (fabs(value) >= 0x1p-100f) {
    asm volatile("red.global.add.f32 [%0], %1;" ::"l"(at), "f"(value));
    return;
  }
#endif
  if (value != 0) ADD_BY_EXCHANGE(uint, atomic_cmpxchg)
#endif
}

kernel void add(PARAMETERS) { EACH_ELEMENT(add_to(target + place, value)) }

#if PARALLEL
// Adds one integer to a short target. Work-items would queue for its few elements, so each group counts its own first.
kernel void tally(PARAMETERS) {
  local uint seen[BINS];
  for (uint bin = get_local_id(0); bin < length; bin += get_local_size(0)) seen[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const ulong stride = get_global_size(0);
  for (ulong first = get_global_id(0); first < count; first += 8 * stride) {
    ulong rows[8];
#pragma unroll
    for (int k = 0; k < 8; k++) rows[k] = first + k * stride < count ? positions[first + k * stride] : length;
#pragma unroll
    for (int k = 0; k < 8; k++) if (rows[k] < length) atomic_inc(seen + rows[k]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint bin = get_local_id(0); bin < length; bin += get_local_size(0)) {
    if (seen[bin]) add_to(target + bin, seen[bin] * values[0]);
  }
}
#endif
#endif
