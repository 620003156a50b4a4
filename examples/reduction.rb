# frozen_string_literal: true

# The sum of an array, in two passes of one kernel: many work-groups each leave a partial sum, then one adds those up.

require "clverbs"

program = OpenCL.build(<<~CL)
  kernel void sum(global const long *values, ulong count, local long *scratch, global long *sums) {
    size_t me = get_local_id(0);

    long total = 0;
    for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) total += values[i];
    scratch[me] = total;

    for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (me < stride) scratch[me] += scratch[me + stride];
    }
    if (me == 0) sums[get_group_id(0)] = scratch[0];
  }
CL

random = Random.new(1)
numbers = Array.new(1_000_003) { random.rand(-1_000_000..1_000_000) }

# Halving needs a group size that is a power of two.
group_size = 1 << ([program[:sum].work_group_size, 256].min.bit_length - 1)
groups = 4 * OpenCL.device.max_compute_units
scratch = OpenCL.local(group_size * OpenCL::Long1.size)

values = OpenCL.buffer(numbers, type: :long)
partial = OpenCL.buffer(count: groups, type: :long)
total = OpenCL.buffer(count: 1, type: :long)
queue = OpenCL.queue
program.sum(queue, groups * group_size, values, values.count, scratch, partial, local_work_size: [group_size])
program.sum(queue, group_size, partial, partial.count, scratch, total, local_work_size: [group_size])

abort "reduction: wrong result" unless total.to_a == [numbers.sum]

puts "sum of #{numbers.size} integers on #{OpenCL.device.name}: correct"
