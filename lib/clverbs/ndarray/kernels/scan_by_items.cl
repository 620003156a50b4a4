// The scan in which a work-item walks a span: for CPUs, and for short or interleaved segments on GPUs.

// Elements are combined in blocks before they join the running value, so that most steps need not wait for the last.
#define BLOCK 8

kernel void total_spans(const ulong spans_, LAYOUT, global SCANNED *totals_ PARAMETERS) {
  const ulong number_ = get_global_id(0);
  if (number_ >= spans_) return;

  const ScanSpan mine_ = span_at_(number_, length_, stride_, parts_, span_);
  SCANNED total_ = NEUTRAL;
  long i = mine_.first;
  for (ulong blocks_ = mine_.count / BLOCK; blocks_ > 0; blocks_--) {
    SCANNED block_ = (INPUT);
    i += stride_;
#pragma unroll
    for (uint k_ = 1; k_ < BLOCK; k_++, i += stride_) block_ = combine_(block_, (INPUT));
    total_ = combine_(total_, block_);
  }
  for (uint left_ = mine_.count % BLOCK; left_ > 0; left_--, i += stride_) total_ = combine_(total_, (INPUT));
  totals_[number_] = total_;
}

// Replaces each span's total by that of the spans before it in its segment.
kernel void scan_totals(const ulong segments, const ulong stride, const ulong parts, global SCANNED *totals) {
  if (get_global_id(0) >= segments) return;

  totals += first_span_(get_global_id(0), stride, parts);
  // Rounding errors grow with the length of a running total, so there are two, each of about the square root's.
  SCANNED before = NEUTRAL, running = NEUTRAL;
  const ulong run = (ulong)sqrt((float)parts) + 1;
  for (ulong part = 0; part < parts; part++) {
    const SCANNED total = totals[part * stride];
    totals[part * stride] = combine_(before, running);
    running = combine_(running, total);
    if (part % run == run - 1) before = combine_(before, running), running = NEUTRAL;
  }
}

// The span's own running value is kept apart from what came before it, which would swamp small floats.
#define EMIT(running)                                    \
  {                                                      \
    const SCANNED prev_item = last_;                     \
    const SCANNED item = combine_(before_, running);     \
    last_ = item;                                        \
    OUTPUT;                                              \
  }

kernel void scan_spans(const ulong spans_, LAYOUT, global const SCANNED *totals_ PARAMETERS) {
  const ulong number_ = get_global_id(0);
  if (number_ >= spans_) return;

  const ScanSpan mine_ = span_at_(number_, length_, stride_, parts_, span_);
  SCANNED before_ = NEUTRAL, running_ = NEUTRAL;
  if (parts_ > 1) before_ = totals_[number_];
  SCANNED last_ = before_;
  long i = mine_.first;
  for (ulong blocks_ = mine_.count / BLOCK; blocks_ > 0; blocks_--) {
    SCANNED block_[BLOCK];
#pragma unroll
    for (uint k_ = 0; k_ < BLOCK; k_++, i += stride_) block_[k_] = (INPUT);
#pragma unroll
    for (uint k_ = 1; k_ < BLOCK; k_++) block_[k_] = combine_(block_[k_ - 1], block_[k_]);
    i -= BLOCK * stride_;
#pragma unroll
    for (uint k_ = 0; k_ < BLOCK; k_++, i += stride_) EMIT(combine_(running_, block_[k_]))
    running_ = combine_(running_, block_[BLOCK - 1]);
  }
  for (uint left_ = mine_.count % BLOCK; left_ > 0; left_--, i += stride_) {
    running_ = combine_(running_, (INPUT));
    EMIT(running_)
  }
}
