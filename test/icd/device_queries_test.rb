# frozen_string_literal: true

require_relative "icd_case"

class DeviceQueriesTest < ICDCase
  parallelize_me!

  AMD = %w[cl_amd_device_attribute_query].freeze
  # Their numbers in cl_ext.h.
  AMD_COUNTS = {
    simd_per_compute_unit_amd: 0x4040, simd_width_amd: 0x4041, simd_instruction_width_amd: 0x4042,
    wavefront_width_amd: 0x4043, global_mem_channels_amd: 0x4044, global_mem_channel_banks_amd: 0x4045,
    global_mem_channel_bank_width_amd: 0x4046, local_mem_size_per_compute_unit_amd: 0x4047,
    local_mem_banks_amd: 0x4048, gfxip_major_amd: 0x404A, gfxip_minor_amd: 0x404B, available_async_queues_amd: 0x404C
  }.freeze

  on "2.1", "timers keep all 64 bits and their order" do
    base = 2**63

    assert_equal [[base + 1, base + 2], base + 3], [device.get_device_and_host_timer, device.get_host_timer]
    assert_equal [[base + 1, base + 2], base + 3],
                 [OpenCL.get_device_and_host_timer(device), OpenCL.get_host_timer(device)]
    assert_equal [[device.address]] * 2, driver.calls(:clGetHostTimer)
  end

  on "1.2", "each of AMD's counts is asked under its own number", extensions: AMD do
    driver.answer(AMD_COUNTS.values.to_h { |id| [id, id + 1] })

    assert_equal AMD_COUNTS.transform_values(&:succ), device.info.slice(*AMD_COUNTS.keys)
  end

  on "1.2", "AMD's other answers are decoded", extensions: AMD do
    driver.answer 0x4036 => [2**40].pack("Q"), 0x4037 => [1, 0xC3, 4, 5].pack("Lx17C3"), 0x4038 => "Board 7\0",
                  0x4039 => [2**33, 9].pack("J*"), 0x4049 => 1

    assert_equal [2**40, "Board 7", [2**33, 9]],
                 [device.profiling_timer_offset_amd, device.board_name_amd, device.global_free_memory_amd]
    assert_equal [1, true], [device.thread_trace_supported_amd, device.thread_trace_supported_amd?]
    assert_equal([1, 0xC3, 4, 5], %i[type bus device function].map { |field| device.topology_amd[:pcie][field] })
  end

  on "1.2", "AMD's queries need the extension" do
    driver.answer 0x4043 => 64

    assert_error(OpenCL::UnsupportedError, *AMD) { device.wavefront_width_amd }
  end
end
