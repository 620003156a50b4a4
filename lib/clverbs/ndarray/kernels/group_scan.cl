// A scan of one value for each of a group's GROUP work-items, of type SCANNED, by combine_ and NEUTRAL.
//
// The values form a square. A few work-items walk its rows and one walks the rows' totals, which takes three barriers
// where doubling takes eight, and keeps the operands in order.

#define SCAN_COLUMNS (GROUP < 16 ? GROUP : 16)
#define SCAN_ROWS (GROUP / SCAN_COLUMNS)

typedef struct {
  // The last cell of a row is for its total, and also puts the rows in different memory banks.
  SCANNED cells[SCAN_ROWS][SCAN_COLUMNS + 1];
  SCANNED before_row[SCAN_ROWS];
  SCANNED total;
} GroupScan;

// What the work-items before this one have between them. The group's total stays in `scan` until the next call.
SCANNED scan_group_(SCANNED value, local GroupScan *scan) {
  const uint id = get_local_id(0), row = id / SCAN_COLUMNS, column = id % SCAN_COLUMNS;
  scan->cells[row][column] = value;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (id < SCAN_ROWS) {
    SCANNED running = NEUTRAL;
#pragma unroll
    for (uint k = 0; k < SCAN_COLUMNS; k++) {
      const SCANNED cell = scan->cells[id][k];
      scan->cells[id][k] = running;
      running = combine_(running, cell);
    }
    scan->cells[id][SCAN_COLUMNS] = running;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (id == 0) {
    SCANNED running = NEUTRAL;
#pragma unroll
    for (uint k = 0; k < SCAN_ROWS; k++) {
      scan->before_row[k] = running;
      running = combine_(running, scan->cells[k][SCAN_COLUMNS]);
    }
    scan->total = running;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  return combine_(scan->before_row[row], scan->cells[row][column]);
}
