// The radix sort in which a work-item walks a span: for CPUs.

kernel void count_digits(LAYOUT, const uint shift, global const KEY *keys, global ulong *counts) {
  const Span mine = span_at(get_global_id(0), length, parts, span);
  uint seen[DIGITS] = {0};
  for (ulong at = mine.start; at < mine.end; at++) seen[digit_of(keys[mine.row + at], shift)]++;
  for (uint digit = 0; digit < DIGITS; digit++) counts[mine.counts + digit * parts] = seen[digit];
}

kernel void move_keys(LAYOUT, const uint shift, global const ulong *starts, global const KEY *keys,
                      global const long *indices, global KEY *sorted, global long *sorted_indices) {
  const Span mine = span_at(get_global_id(0), length, parts, span);
  ulong next[DIGITS];
  for (uint digit = 0; digit < DIGITS; digit++) next[digit] = mine.row + starts[mine.counts + digit * parts];

  for (ulong at = mine.start; at < mine.end; at++) {
    const KEY key = keys[mine.row + at];
    const ulong place = next[digit_of(key, shift)]++;
    if (!INDEXED || sorted) sorted[place] = key;
    if (INDEXED) sorted_indices[place] = indices ? indices[mine.row + at] : at;
  }
}
