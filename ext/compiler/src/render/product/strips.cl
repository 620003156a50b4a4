// For CPUs: a work-item makes a tall strip of the product, one vector wide. It packs a panel of the right operand, which
// stays in the first-level cache while the left's rows go by.

// The rows that are summed at once. At two registers each, they leave AVX2 just enough for the operands.
// They divide HEIGHT.
#define BAND 6
#define DEPTH 256

typedef PASTE(SUM, WIDTH) Row;

typedef union {
  Row whole;
  SUM lanes[WIDTH];
} Lanes;

static inline void pack(Lanes panel[DEPTH], global const T *from, int depths, int columns, long pitch, long step) {
  for (int depth = 0; depth < depths; depth++, from += step) {
    if (pitch == 1 && columns == WIDTH) {
      panel[depth].whole = PASTE(convert_, PASTE(SUM, WIDTH))(PASTE(vload, WIDTH)(0, from));
    } else {
      for (int j = 0; j < WIDTH; j++) panel[depth].lanes[j] = j < columns ? from[j * pitch] : 0;
    }
  }
}

// A product is no fused expression: it may round once for each multiplication and addition.
#pragma OPENCL FP_CONTRACT ON

// A band that passes the last row repeats it.
static inline void add_band(Lanes sums[BAND], Row lost[BAND], const Lanes panel[DEPTH], global const T *from,
                            int depths, int rows, long pitch, long step) {
  global const T *lines[BAND];
  Row band[BAND];
  UNROLLED (int i = 0; i < BAND; i++) lines[i] = from + min(i, rows - 1) * pitch, band[i] = lost[i];
  for (int depth = 0; depth < depths; depth++) {
    UNROLLED (int i = 0; i < BAND; i++) band[i] += (SUM)lines[i][depth * step] * panel[depth].whole;
  }
  UNROLLED (int i = 0; i < BAND; i++) {
    SETTLE(Row, sums[i].whole, band[i]);
    lost[i] = band[i];
  }
}

#pragma OPENCL FP_CONTRACT OFF

#define BATCH WIDTH
#define ROW(e) (corner.row + i)
#define COLUMN(e) (corner.column + (e))
#define SUM_OF(e) sums[i].lanes[e]

BODY
  PROLOGUE
  const int columns = (int)min(n - corner.column, (Index)WIDTH), rows = (int)min(m - corner.row, (Index)HEIGHT);

  Lanes sums[HEIGHT], panel[DEPTH];
  Row lost[HEIGHT];
  for (int i = 0; i < (rows + BAND - 1) / BAND * BAND; i++) sums[i].whole = lost[i] = 0;

  for (long along = 0; along < k; along += DEPTH) {
    const int depths = (int)min(k - along, (long)DEPTH);
    pack(panel, right.start + (long)corner.column * right.pitch + along * right.step, depths, columns, right.pitch, right.step);
    for (int i = 0; i < rows; i += BAND) {
      global const T *from = left.start + (long)(corner.row + i) * left.pitch + along * left.step;
      add_band(sums + i, lost + i, panel, from, depths, rows - i, left.pitch, left.step);
    }
  }

  for (int i = 0; i < rows; i++) {
    EPILOGUE
  }
