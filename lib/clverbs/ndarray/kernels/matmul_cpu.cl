// For CPUs: a work-item makes a tall strip of the product, one vector wide. It packs a panel of the right operand, which
// stays in the first-level cache while the left's rows go by. It follows matmul.cl.
//
//   WIDTH   the strip's columns
//   HEIGHT  its rows; a multiple of BAND

// The rows that are summed at once. At two registers each, they leave AVX2 just enough for the operands.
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

// A band that passes the last row repeats it.
static inline void add_band(Lanes sums[BAND], Row lost[BAND], const Lanes panel[DEPTH], global const T *from,
                            int depths, int rows, long pitch, long step) {
  global const T *lines[BAND];
  Row band[BAND];
#pragma unroll
  for (int i = 0; i < BAND; i++) lines[i] = from + min(i, rows - 1) * pitch, band[i] = lost[i];
  for (int depth = 0; depth < depths; depth++) {
#pragma unroll
    for (int i = 0; i < BAND; i++) band[i] += (SUM)lines[i][depth * step] * panel[depth].whole;
  }
#pragma unroll
  for (int i = 0; i < BAND; i++) {
    SETTLE(Row, sums[i].whole, band[i]);
    lost[i] = band[i];
  }
}

kernel void multiply(PARAMETERS) {
  ulong across = (n + WIDTH - 1) / WIDTH, down = (m + HEIGHT - 1) / HEIGHT, strip = get_global_id(0);
  long first_column = strip % across * WIDTH, first_row = strip / across % down * HEIGHT;
  int columns = (int)min(n - first_column, (ulong)WIDTH), rows = (int)min(m - first_row, (ulong)HEIGHT);
  SEEK(strip / across / down);
  left += first_row * left_pitch;
  right += first_column * right_pitch;
  product += first_row * product_pitch + first_column * PRODUCT_STEP;
  if (is_lower && first_column >= first_row + rows) return;

  Lanes sums[HEIGHT], panel[DEPTH];
  Row lost[HEIGHT];
  for (int i = 0; i < (rows + BAND - 1) / BAND * BAND; i++) sums[i].whole = lost[i] = 0;

  for (long along = 0; along < (long)k; along += DEPTH) {
    int depths = (int)min((long)k - along, (long)DEPTH);
    pack(panel, right + along * right_step, depths, columns, right_pitch, right_step);
    for (int i = 0; i < rows; i += BAND) {
      global const T *from = left + i * left_pitch + along * left_step;
      add_band(sums + i, lost + i, panel, from, depths, rows - i, left_pitch, left_step);
    }
  }

  for (int i = 0; i < rows; i++) {
    global T *row = product + i * product_pitch;
    for (int j = 0; j < columns; j++) {
      row[j * PRODUCT_STEP] = UPDATE ? row[j * PRODUCT_STEP] + factor * sums[i].lanes[j] : (T)sums[i].lanes[j];
    }
  }
}
