# frozen_string_literal: true

# y = a * x + y, one work-item per element.

require "clverbs"

program = OpenCL.build(<<~CL)
  kernel void saxpy(float a, global const float *x, global float *y) {
    size_t i = get_global_id(0);
    y[i] += a * x[i];
  }
CL

n = 100_000
a = 2.5
xs = Array.new(n) { |i| i % 1000 }
ys = Array.new(n) { |i| i % 7 }

x = OpenCL.buffer(xs, type: :float)
y = OpenCL.buffer(ys, type: :float)
program.saxpy(OpenCL.queue, n, a, x, y)

# to_a waits for the kernel. These small values are exact in single precision, so the results can be compared with ==.
expected = xs.zip(ys).map { |xi, yi| (a * xi) + yi }
abort "saxpy: wrong result" unless y.to_a == expected

puts "saxpy of #{n} floats on #{OpenCL.device.name}: correct"
