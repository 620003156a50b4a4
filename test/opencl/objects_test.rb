# frozen_string_literal: true

require "test_helper"

class ObjectsTest < ClverbsTest
  def test_the_defaults_are_made_once_and_belong_together
    assert_same OpenCL.device, OpenCL.device
    assert_same OpenCL.context, OpenCL.context
    assert_same OpenCL.queue, OpenCL.queue
    assert_same OpenCL.queue, OpenCL.context.queue
    assert_equal [device], context.devices
  end

  def test_devices_are_those_of_every_platform
    assert_equal OpenCL.platforms.flat_map(&:devices), OpenCL.devices
  end

  def test_a_platform_filters_its_devices_by_type
    assert_includes device.platform.devices(device.type), device
    assert_raises(OpenCL::Error::DEVICE_NOT_FOUND) { device.platform.devices(OpenCL::Device::Type::CUSTOM) }
  end

  def test_two_wrappers_of_one_object_are_equal_and_hash_alike
    kernel = program.create_kernel("add")
    [
      [device, queue.device], [device, OpenCL.devices.find { |other| other == device }],
      [device.platform, context.platform], [context, queue.context], [context, ints(1).context],
      [queue, queue.enqueue_marker.command_queue], [program, kernel.program]
    ].each do |one, other|
      assert_equal one, other
      assert_equal :found, { one => :found }[other]
    end
  end

  def test_different_objects_are_not_equal
    refute_equal ints(1), ints(1)
    refute_equal queue, OpenCL.queue
    refute_equal queue.enqueue_marker, queue.enqueue_marker
    refute_equal device, device.platform
    refute_operator device, :==, nil
    refute_operator device, :eql?, device.name
  end

  def test_inspect_is_one_line_that_says_what_the_object_is
    {
      device.platform => device.platform.name, device => device.name, context => device.name, queue => device.name,
      zeros(37, :float) => "float", program => "saxpy", program[:add] => "add", queue.enqueue_marker => /marker/i
    }.each do |object, detail|
      assert_match(/\A#<#{object.class}\b[^\n]{1,200}>\z/, object.inspect)
      assert_mentions object.inspect, detail
    end
  end

  def test_platforms_devices_and_kernels_print_as_their_names
    assert_equal [device.platform.name, device.name, "add"], [device.platform, device, program[:add]].map(&:to_s)
  end

  def test_a_second_context_has_its_own_queue_buffers_and_programs
    other = OpenCL.create_context(device)
    values = other.buffer([1, 2], type: :int)
    other.build(Fixtures.source(:basic)).add(other.queue, 2, values, 5)

    assert_equal [6, 7], values.to_a
    assert_equal [other, other], [values.context, other.queue.context]
    refute_equal context, other
  end

  def test_a_context_can_be_made_from_a_device_type
    other = device.platform.create_context_from_type(device.type)

    assert_includes other.devices, device
    assert_equal other.devices.size, other.num_devices
  end
end
