// What both shapes of scan share. A segment is cut into spans, and scanned in three launches, so that no work-group
// waits for another: total_spans, then scan_totals, then scan_spans. A segment of one span needs only the last.
//
// The script's parameters are in scope beside these kernels' variables, whose names therefore end in _.

// A segment has `length_` elements, `stride_` apart, in `parts_` spans of at most `span_`.
#define LAYOUT const ulong length_, const ulong stride_, const ulong parts_, const ulong span_

#define combine_ clv_combine
#define NEUTRAL clv_neutral()
#define INPUT clv_input(i ARGUMENTS)
#define OUTPUT clv_output(i, item, prev_item ARGUMENTS)

typedef struct {
  ulong first, count;
} ScanSpan;

// Spans, and their totals, are numbered in the order of their first elements, so that neighbours read neighbours.
ScanSpan span_at_(const ulong number, LAYOUT) {
  const ulong row = number / stride_, skipped = row % parts_ * span_;
  const ulong first = (row / parts_ * length_ + skipped) * stride_ + number % stride_;
  const ScanSpan span = {first, min(span_, length_ - skipped)};
  return span;
}

// The number of a segment's first span.
ulong first_span_(const ulong segment, const ulong stride, const ulong parts) {
  return segment / stride * parts * stride + segment % stride;
}
