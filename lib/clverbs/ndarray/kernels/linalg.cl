// The steps of factoring and of solving that are not matrix products. Each takes a few columns of every matrix in a stack.
//
//   T, Real   the types of the elements, and of their parts
//   COMPLEX   whether those differ
//   PANEL     the most columns
//   SIDES     how many right sides a group solves for: a power of two
//   GROUP     the work-items of a group: a power of two

#pragma OPENCL FP_CONTRACT ON

#if COMPLEX
#define ONE ((T)(1, 0))
static inline T times(const T a, const T b) { return (T)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
static inline T conjugate(const T a) { return (T)(a.x, -a.y); }
static inline Real real_part(const T a) { return a.x; }
static inline Real magnitude(const T a) { return fabs(a.x) + fabs(a.y); }

// The divisor is scaled first, so that its square neither overflows nor vanishes.
static inline T over(const T a, const T b) {
  const Real scale = fmax(fabs(b.x), fabs(b.y));
  const T unit = b / scale;
  return times(a, conjugate(unit)) / dot(unit, unit) / scale;
}
#else
#define ONE ((T)1)
#define times(a, b) ((a) * (b))
#define conjugate(a) (a)
#define real_part(a) (a)
#define magnitude fabs
#define over(a, b) ((a) / (b))
#endif

// A block's layout has its start, and how far apart its rows, its columns and the stack's matrices are.
#define BLOCK(name) global T *name, const long4 name##_layout
#define SEEK(name, matrix) name += name##_layout.x + (matrix) * name##_layout.w
#define AT(name, row, column) name[(row) * name##_layout.y + (column) * name##_layout.z]
#define EACH(index, first, end) for (int index = (first) + get_local_id(0); index < (end); index += GROUP)
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void

// Cholesky's factor of a square block's lower triangle. If there is none, the diagonal gets a NaN.
KERNEL factor_square(BLOCK(a), const int size) {
  local T square[PANEL][PANEL + 1];
  SEEK(a, get_group_id(0));
  EACH(at, 0, size * size) square[at / size][at % size] = AT(a, at / size, at % size);

  // A column is scaled only on its way out, so that nothing is read and written between the same two barriers.
  for (int column = 0; column < size; column++) {
    BARRIER;
    const Real found = real_part(square[column][column]), pivot = found > 0 ? found : NAN, root = sqrt(pivot);
    EACH(row, column, size) AT(a, row, column) = row == column ? root * ONE : square[row][column] / root;
    EACH(at, (column + 1) * PANEL, size * PANEL) {
      const int row = at / PANEL, later = at % PANEL;
      if (later > column && later <= row) {
        square[row][later] -= times(square[row][column] / pivot, conjugate(square[later][column]));
      }
    }
  }
}

// A work-item's columns among a group's SIDES. A CPU's one work-item has them all, and so works on vectors.
#define SHARE (SIDES > GROUP ? SIDES / GROUP : 1)
#define EACH_OWN for (int k = 0; k < SHARE; k++)
#define OWN (item + k * GROUP)

// Solves for each of the `count` columns of x with a lower triangle, or with its conjugate.
KERNEL substitute(BLOCK(a), const int size, BLOCK(x), const int count, const int is_unit, const int conjugates) {
  local T triangle[PANEL][PANEL], solved[PANEL][SIDES];
  const int groups_each = (count + SIDES - 1) / SIDES, first = get_group_id(0) % groups_each * SIDES;
  const int item = get_local_id(0), sides = min(count - first, SIDES);
  SEEK(a, get_group_id(0) / groups_each);
  SEEK(x, get_group_id(0) / groups_each);
  EACH(at, 0, size * size) {
    const T value = AT(a, at / size, at % size);
    triangle[at / size][at % size] = conjugates ? conjugate(value) : value;
  }
  EACH(at, 0, size * SIDES) solved[at / SIDES][at % SIDES] = at % SIDES < sides ? AT(x, at / SIDES, first + at % SIDES) : 0;
  BARRIER;

  for (int row = 0; row < size && item < sides; row++) {
    T rests[SHARE];
    EACH_OWN rests[k] = solved[row][OWN];
    for (int earlier = 0; earlier < row; earlier++) EACH_OWN rests[k] -= times(triangle[row][earlier], solved[earlier][OWN]);
    EACH_OWN solved[row][OWN] = is_unit ? rests[k] : over(rests[k], triangle[row][row]);
    EACH_OWN if (OWN < sides) AT(x, row, first + OWN) = solved[row][OWN];
  }
}

#define SWAP(Type, one, other) { const Type kept = one; one = other; other = kept; }
#define FAN_IN (GROUP < 16 ? GROUP : 16)

typedef struct { Real magnitude; int row; } Candidate;

// The first of the largest. A NaN beats every number, so that it spreads.
static inline Candidate better(const Candidate a, const Candidate b) {
  const bool is_b = a.magnitude == b.magnitude ? b.row < a.row : !(b.magnitude < a.magnitude) && !isnan(a.magnitude);
  return is_b ? b : a;
}

// Gauss's elimination in a panel, whose columns lie in order from its diagonal down. Its first row is the matrix's
// row `first`. Each matrix has `height` of the `pivots`, which get the row that each was swapped with, and of `order`.
KERNEL eliminate(BLOCK(a), const int first, const int height, const int columns, global int *pivots, global int *order) {
  local Candidate candidates[GROUP], finalists[GROUP / FAN_IN];
  local T pivot_row[PANEL];
  const int item = get_local_id(0), rows = height - first;
  SEEK(a, get_group_id(0));
  pivots += get_group_id(0) * height + first;
  order += get_group_id(0) * height + first;

  for (int column = 0; column < columns; column++) {
    global T *own = &AT(a, 0, column);
    Candidate best = {-1, column};
    EACH(row, column, rows) best = better(best, (Candidate){magnitude(own[row]), row});
    candidates[item] = best;
    BARRIER;
    if (item < GROUP / FAN_IN) {
      for (int k = 1; k < FAN_IN; k++) best = better(best, candidates[item + k * (GROUP / FAN_IN)]);
      finalists[item] = best;
    }
    BARRIER;
    best = finalists[0];
    for (int k = 1; k < GROUP / FAN_IN; k++) best = better(best, finalists[k]);

    EACH(at, 0, columns) {
      SWAP(T, AT(a, column, at), AT(a, best.row, at))
      pivot_row[at] = AT(a, column, at);
    }
    if (item == 0) {
      pivots[column] = first + best.row;
      SWAP(int, order[column], order[best.row])
    }
    BARRIER;

    // A column of zeros has nothing to eliminate.
    if (best.magnitude != 0) EACH(row, column + 1, rows) own[row] = over(own[row], pivot_row[column]);
    for (int later = column + 1; later < columns; later++) {
      global T *other = &AT(a, 0, later);
      const T factor = pivot_row[later];
      EACH(row, column + 1, rows) other[row] -= times(own[row], factor);
    }
    BARRIER;
  }
}

// Swaps the rows as a panel of `columns` did, in all the other columns. A work-item has a column.
KERNEL swap_rows(BLOCK(a), const int first, const int height, const int columns, const int width, global const int *pivots) {
  const int groups_each = (width + GROUP - 1) / GROUP, column = get_group_id(0) % groups_each * GROUP + get_local_id(0);
  if (column >= width || (column >= first && column < first + columns)) return;

  SEEK(a, get_group_id(0) / groups_each);
  pivots += get_group_id(0) / groups_each * height;
  for (int row = first; row < first + columns; row++) SWAP(T, AT(a, row, column), AT(a, pivots[row], column))
}
