// The scan in which a work-group takes a span, a tile at a time: for long segments on GPUs.
//
// Neighbouring work-items read and write neighbouring elements, but each scans a run of ITEMS in between, so a tile
// passes through local memory. ITEMS is odd, which puts the runs in different banks.

#define TILE (GROUP * ITEMS)

// Runs the statement for this work-item's share of a tile's places, with `place_` and the index `i`.
#define EACH_PLACE(first, stride, statement)                                                        \
  _Pragma("unroll") for (uint k_ = 0; k_ < ITEMS; k_++) {                                           \
    const uint place_ = k_ * GROUP + get_local_id(0);                                               \
    const long i = (first) + get_local_id(0) * (stride) + k_ * GROUP * (stride);                    \
    statement;                                                                                      \
  }

// A whole tile is read with no test between the loads, so that they are all in flight at once.
#define LOAD_TILE(first, stride, count, value)                                                      \
  if (count == TILE) {                                                                              \
    SCANNED loaded_[ITEMS];                                                                         \
    EACH_PLACE(first, stride, loaded_[k_] = (value))                                                \
    EACH_PLACE(first, stride, tile_[place_] = loaded_[k_])                                          \
  } else {                                                                                          \
    EACH_PLACE(first, stride, tile_[place_] = NEUTRAL; if (place_ < count) tile_[place_] = (value)) \
  }                                                                                                 \
  barrier(CLK_LOCAL_MEM_FENCE)

SCANNED total_run_(local const SCANNED *tile) {
  local const SCANNED *run = tile + get_local_id(0) * ITEMS;
  SCANNED total = run[0];
#pragma unroll
  for (uint k = 1; k < ITEMS; k++) total = combine_(total, run[k]);
  return total;
}

// Makes each element of a tile the inclusive scan up to it, after `before`. Returns what comes before the next tile.
SCANNED scan_tile_(const SCANNED before, local SCANNED *tile, local GroupScan *scan) {
  local SCANNED *run = tile + get_local_id(0) * ITEMS;
  SCANNED running = scan_group_(total_run_(tile), scan);
#pragma unroll
  for (uint k = 0; k < ITEMS; k++) {
    running = combine_(running, run[k]);
    run[k] = combine_(before, running);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return tile[TILE - 1];
}

kernel void total_spans(const ulong spans_, LAYOUT, global SCANNED *totals_ PARAMETERS) {
  local SCANNED tile_[TILE];
  local GroupScan scan_;
  // Going backwards leaves the first elements in the cache for scan_spans.
  const ulong number_ = spans_ - 1 - get_group_id(0);
  const ScanSpan mine_ = span_at_(number_, length_, stride_, parts_, span_);

  SCANNED total_ = NEUTRAL;
  for (ulong done_ = 0; done_ < mine_.count; done_ += TILE) {
    const uint count_ = min(mine_.count - done_, (ulong)TILE);
    LOAD_TILE(mine_.first + done_ * stride_, stride_, count_, INPUT);
    scan_group_(total_run_(tile_), &scan_);
    total_ = combine_(total_, scan_.total);
  }
  if (get_local_id(0) == 0) totals_[number_] = total_;
}

// Replaces each span's total by that of the spans before it in its segment.
kernel void scan_totals(const ulong segments, const ulong stride, const ulong parts, global SCANNED *totals) {
  local SCANNED tile_[TILE];
  local GroupScan scan;
  totals += first_span_(get_group_id(0), stride, parts);

  SCANNED before = NEUTRAL;
  for (ulong done = 0; done < parts; done += TILE) {
    const uint count = min(parts - done, (ulong)TILE);
    LOAD_TILE(done * stride, stride, count, totals[i]);
    const SCANNED after = scan_tile_(before, tile_, &scan);
    EACH_PLACE(done * stride, stride, if (place_ < count) totals[i] = place_ ? tile_[place_ - 1] : before)
    before = after;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

kernel void scan_spans(const ulong spans_, LAYOUT, global const SCANNED *totals_ PARAMETERS) {
  local SCANNED tile_[TILE];
  local GroupScan scan_;
  const ScanSpan mine_ = span_at_(get_group_id(0), length_, stride_, parts_, span_);

  SCANNED before_ = NEUTRAL;
  if (parts_ > 1) before_ = totals_[get_group_id(0)];
  for (ulong done_ = 0; done_ < mine_.count; done_ += TILE) {
    const uint count_ = min(mine_.count - done_, (ulong)TILE);
    const ulong first_ = mine_.first + done_ * stride_;
    LOAD_TILE(first_, stride_, count_, INPUT);
    const SCANNED after_ = scan_tile_(before_, tile_, &scan_);
#pragma unroll
    for (uint k_ = 0; k_ < ITEMS; k_++) {
      const uint place_ = k_ * GROUP + get_local_id(0);
      if (place_ >= count_) continue;

      const long i = first_ + get_local_id(0) * stride_ + k_ * GROUP * stride_;
      const SCANNED item = tile_[place_], prev_item = place_ ? tile_[place_ - 1] : before_;
      OUTPUT;
    }
    before_ = after_;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
