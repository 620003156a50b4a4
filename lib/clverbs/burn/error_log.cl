// Where kernels note the words that are wrong. WORDS is a vector of LANES uints, and the log lists LISTED of them.

typedef struct {
  ulong position;
  uint pass, expected, found, padding;
} Entry;

typedef struct {
  uint launches, listed, count_low, count_high;
  Entry entries[LISTED];
} Log;

typedef union {
  WORDS all;
  uint lanes[LANES];
} Lanes;

#if LANES == 1
#define NONZERO(words) ((words) != 0)
#else
#define NONZERO(words) any((words) != (WORDS)0)
#endif

// Lets the host tell a kernel that found nothing from one that never ran.
void log_launch(global Log *log) {
  if (get_global_id(0) == get_global_size(0) - 1) log->launches++;
}

// `position` is that of the first lane.
void log_differences(volatile global Log *log, ulong position, uint pass, WORDS expected, WORDS found) {
  Lanes right = {.all = expected}, actual = {.all = found};
  uint count = 0;
  for (int lane = 0; lane < LANES; lane++) {
    if (right.lanes[lane] == actual.lanes[lane]) continue;
    count++;
    uint slot = log->listed < LISTED ? atomic_inc(&log->listed) : LISTED;
    if (slot >= LISTED) continue;
    log->entries[slot].position = position + lane;
    log->entries[slot].pass = pass;
    log->entries[slot].expected = right.lanes[lane];
    log->entries[slot].found = actual.lanes[lane];
  }
  // Atomics of 64 bits are optional, and a large memory has more words than 32 bits can count.
  if (count && atomic_add(&log->count_low, count) > UINT_MAX - count) atomic_inc(&log->count_high);
}
