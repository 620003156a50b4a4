# frozen_string_literal: true

# C = A * B for row-major matrices of any size. Each work-group computes one tile of C, and shares the tiles of A and B
# that it needs through local memory.

require "clverbs"

TILE = OpenCL.device.max_work_group_size >= 256 ? 16 : 4

program = OpenCL.build(<<~CL, options: "-D TILE=#{TILE}")
  kernel void multiply(int rows, int inner, int columns,
                       global const float *a, global const float *b, global float *c) {
    local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int column = get_global_id(0), row = get_global_id(1);
    int x = get_local_id(0), y = get_local_id(1);

    float sum = 0;
    for (int start = 0; start < inner; start += TILE) {
      a_tile[y][x] = row < rows && start + x < inner ? a[row * inner + start + x] : 0;
      b_tile[y][x] = start + y < inner && column < columns ? b[(start + y) * columns + column] : 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int k = 0; k < TILE; k++) sum += a_tile[y][k] * b_tile[k][x];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < rows && column < columns) c[row * columns + column] = sum;
  }
CL

rows = 70
inner = 50
columns = 90
random = Random.new(1)
left = Array.new(rows) { Array.new(inner) { random.rand(-9..9) } }
right = Array.new(inner) { Array.new(columns) { random.rand(-9..9) } }

a = OpenCL.buffer(left.flatten, type: :float)
b = OpenCL.buffer(right.flatten, type: :float)
c = OpenCL.buffer(count: rows * columns, type: :float)
whole_tiles = [columns, rows].map { |size| size.fdiv(TILE).ceil * TILE }
program.multiply(OpenCL.queue, whole_tiles, rows, inner, columns, a, b, c, local_work_size: [TILE, TILE])

# Sums of small integers are exact in single precision, whatever the order of the additions.
expected = left.product(right.transpose).map { |row, column| row.zip(column).sum { |x, y| x * y } }
abort "matrix product: wrong result" unless c.to_a == expected

puts "#{rows}x#{inner} by #{inner}x#{columns} matrix product on #{OpenCL.device.name}: correct"
