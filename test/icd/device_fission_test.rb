# frozen_string_literal: true

require_relative "icd_case"

# cl_ext_device_fission, which is how a 1.1 platform makes sub-devices. The driver always makes two.
class DeviceFissionTest < ICDCase
  parallelize_me!

  FISSION = %w[cl_ext_device_fission].freeze

  on "1.1", "each scheme reaches the driver with its terminators", extensions: FISSION do
    device.partition_equally_ext(2)
    device.partition_by_counts_ext(1, 3)
    device.partition_by_names_ext([0, 2])
    device.partition_by_affinity_domain_ext
    device.create_sub_devices_ext([OpenCL::Device::PartitionEXT::EQUALLY_EXT, 1])

    assert_equal [[0x4050, 2, 0], [0x4051, 1, 3, 0, 0], [0x4052, 0, 2, -1, 0], [0x4053, 0x100, 0], [0x4050, 1, 0]],
                 driver.calls(:clCreateSubDevicesEXT).map(&:last).uniq
  end

  on "1.1", "a part knows its parent and scheme, and runs commands", extensions: FISSION do
    parts = device.partition_equally_ext(2)

    assert_equal [2, [device, device], nil], [parts.uniq.size, parts.map(&:parent_device_ext), device.parent_device_ext]
    assert_equal [0x4050, 2, 0], parts.first.partition_style_ext.map(&:to_i)
    assert_equal [5], OpenCL.create_context(parts.first).buffer([5], type: :int).to_a
  end

  on "1.1", "a part is released through the extension", extensions: FISSION do
    part = device.partition_equally_ext(2).first
    address = part.address
    part.release

    assert_includes driver.calls(:clReleaseDeviceEXT), [address]
  end

  on "1.1", "a device lists its schemes and domains", extensions: FISSION do
    driver.answer 0x4055 => [0x4050, 0x4052].pack("Q*"), 0x4056 => [0x2, 0x10].pack("Q*"), 0x4057 => 1

    assert_equal %w[EQUALLY_EXT BY_NAMES_EXT], device.partition_types_ext.map(&:name)
    assert_equal %w[L2_CACHE_EXT NUMA_EXT], device.affinity_domains_ext.map(&:name)
    assert_equal 1, device.reference_count_ext
  end

  on "1.1", "a refusal raises the extension's error", extensions: FISSION do
    driver.failing(:clCreateSubDevicesEXT, -1058) do
      assert_raises(OpenCL::Error::INVALID_PARTITION_COUNT_EXT) { device.partition_by_counts_ext(99) }
    end
  end
end
