# frozen_string_literal: true

require_relative "icd_case"

class SubGroupsTest < ICDCase
  parallelize_me!

  on "2.1", "each query sends its input and gives the driver's answer" do
    kernel = answering_kernel

    assert_equal [32, 4], [kernel.max_sub_group_size_for_ndrange([16, 8]), kernel.sub_groups_count_for_ndrange(128)]
    assert_equal [12, 2], [kernel.max_num_sub_groups, kernel.compile_num_sub_groups(device)]
    assert_equal [96, 1, 1], kernel.local_size_for_sub_group_count(3)
    assert_equal [[0x2033, [16, 8]], [0x2034, [128]], [0x11B9, []], [0x11BA, []], [0x11B8, [3]]],
                 questions(:clGetKernelSubGroupInfo)
  end

  on "2.0", "the KHR queries go to the extension's call", extensions: %w[cl_khr_subgroups] do
    kernel = answering_kernel

    assert_equal 32, kernel.max_sub_group_size_for_ndrange_khr([16, 8])
    assert_equal 4, kernel.sub_groups_count_for_ndrange_khr([2, 4, 16], device)
    assert_equal [[0x2033, [16, 8]], [0x2034, [2, 4, 16]]], questions(:clGetKernelSubGroupInfoKHR)
  end

  private

  def answering_kernel
    sizes = { 0x2033 => [32], 0x2034 => [4], 0x11B8 => [96, 1, 1], 0x11B9 => [12], 0x11BA => [2] }
    driver.answer(sizes.transform_values { |values| values.pack("J*") }.merge(0x105C => 16))
    kernel_of
  end

  def questions(call)
    assert_equal [device.address], driver.calls(call).map(&:first).uniq
    driver.calls(call).map { |_device, *question| question }.uniq
  end
end
