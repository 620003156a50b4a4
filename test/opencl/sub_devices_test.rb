# frozen_string_literal: true

require "test_helper"
require "support/features"

class SubDevicesTest < ClverbsTest
  include Features

  def test_an_equal_partition_shares_out_the_compute_units
    return assert_unsupported { device.partition_equally(1) } unless sub_devices?

    parts = device.partition_equally(1)
    assert_equal [1] * device.max_compute_units, parts.map(&:max_compute_units)
    assert_equal [[device], parts.size], [parts.map(&:parent_device).uniq, parts.uniq.size]
    assert_equal [OpenCL::Device::PARTITION_EQUALLY, 1], parts.first.partition_type.first(2).map(&:to_i)
    assert_nil device.parent_device
  end

  def test_a_partition_by_counts_gives_a_device_for_each
    return assert_unsupported { device.partition_by_counts(1, 1) } unless sub_devices?

    assert_equal [1, 1], device.partition_by_counts(1, 1).map(&:max_compute_units)
    assert_equal [2], device.partition_by_counts([2]).map(&:max_compute_units)
  end

  def test_a_sub_device_runs_kernels
    need :sub_devices
    own = OpenCL.create_context(OpenCL.create_sub_devices(device, [OpenCL::Device::PARTITION_EQUALLY, 1]).last)
    buffer = own.buffer([1, 2], type: :int)
    own.build("kernel void negate(global int *x) { x[get_global_id(0)] *= -1; }").negate(own.queue, 2, buffer)

    assert_equal [-1, -2], buffer.to_a
  end

  def test_more_units_than_the_device_has_are_refused
    assert_raises(OpenCL::Error) { device.partition_by_counts(device.max_compute_units + 1) }
  end
end
