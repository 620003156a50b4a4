# frozen_string_literal: true

require "test_helper"
require "support/features"

class WorkGroupsTest < ClverbsTest
  include Features

  def test_a_required_size_and_local_memory_read_back
    assert_equal [4, 2, 1], fixed.compile_work_group_size(device)
    assert_equal [0, 0, 0], program[:add].compile_work_group_size
    assert_operator fixed.local_mem_size, :>=, 8 * 4 unless answers_zero?
  end

  def test_the_largest_group_that_a_kernel_reports_can_be_launched
    size = program[:add].work_group_size
    values = zeros(size)
    program.add(queue, size, values, 1, local_work_size: [size])

    assert_equal [1] * size, values.to_a
    assert_includes 1..size, program[:add].preferred_work_group_size_multiple
  end

  def test_sub_groups_cover_the_work_group
    unless version?(2.1) && Array(device.max_num_sub_groups).first.positive?
      return assert_all_raise OpenCL::UnsupportedError,
                              -> { fixed.max_sub_group_size_for_ndrange([4, 2]) }, -> { fixed.max_num_sub_groups },
                              -> { fixed.sub_groups_count_for_ndrange([4, 2]) }, -> { fixed.compile_num_sub_groups },
                              -> { fixed.local_size_for_sub_group_count(1) }
    end

    assert_operator fixed.max_sub_group_size_for_ndrange([4, 2]) * fixed.sub_groups_count_for_ndrange([4, 2]), :>=, 8
    assert_operator fixed.max_num_sub_groups, :>=, fixed.sub_groups_count_for_ndrange([4, 2]) unless answers_zero?
  end

  private

  # PoCL 6 gives 0 for these, to a C program too.
  def answers_zero? = device.platform.version.match?(/ PoCL 6\./)

  def fixed
    Fixtures.program(:fixed_group) { <<~CL }[:fixed]
      kernel __attribute__((reqd_work_group_size(4, 2, 1))) void fixed(global int *values) {
        local int scratch[8];
        size_t i = get_local_id(1) * 4 + get_local_id(0);
        scratch[i] = values[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        values[i] = scratch[7 - i];
      }
    CL
  end
end
