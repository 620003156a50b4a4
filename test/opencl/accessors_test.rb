# frozen_string_literal: true

require "test_helper"

# Calls the accessor of every row of every info table, on every device.
class AccessorsTest < ClverbsTest
  SOURCE = "kernel void put(global int *out, int n) { *out = n; }"

  list = ->(item) { ->(value) { value.is_a?(Array) && value.all?(item) } }
  count = ->(value) { value.is_a?(Integer) && value >= 0 }
  text = ->(value) { value.is_a?(String) && value.valid_encoding? && !value.include?("\0") }
  either = ->(*patterns) { ->(value) { patterns.any? { |pattern| [value].any?(pattern) } } }

  TYPES = {
    "bool" => 0..1, "uint" => count, "ulong" => count, "size" => count,
    "uints" => list[count], "ulongs" => list[count], "sizes" => list[count],
    "string" => text, "words" => list[text], "names" => list[text], "binary" => either[String, nil],
    "address" => Assertions::DROP_IN ? FFI::Pointer : either[nil, 1..],
    "version" => OpenCL::Version, "name_versions" => list[OpenCL::NameVersion],
    "uuid" => OpenCL::UUID, "luid" => OpenCL::LUID, "topology" => Hash, "image_format" => OpenCL::ImageFormat,
    "addresses" => list[count], "pci_bus_info" => Hash, "queue_families" => list[Hash],
    "interops" => list[list[OpenCL::Context::Interop]], "semaphore_types" => list[OpenCL::SemaphoreTypeKHR],
    "memory_handle_types" => list[OpenCL::ExternalMemoryHandleTypeKHR],
    "semaphore_handle_types" => list[OpenCL::SemaphoreHandleTypeKHR],
    "partitions" => list[OpenCL::Device::Partition], "partitions_ext" => list[OpenCL::Device::PartitionEXT],
    "partitioning" => list[either[OpenCL::Enum, Integer]], "partitioning_ext" => list[either[OpenCL::Enum, Integer]]
  }.freeze

  # The accessors that a class defines itself, by name.
  OWN = {
    platform: OpenCL::Platform, context: OpenCL::Context, device: OpenCL::Device, devices: list[OpenCL::Device],
    program: OpenCL::Program, command_queue: OpenCL::CommandQueue, num_devices: count, size: count, properties: Array,
    parent_device: either[OpenCL::Device, nil], parent_device_ext: either[OpenCL::Device, nil],
    command_execution_status: OpenCL::CommandExecutionStatus, device_default: either[OpenCL::CommandQueue, nil],
    associated_memobject: either[OpenCL::Mem, nil], buffer: either[OpenCL::Buffer, nil]
  }.freeze

  # The other tests of info put the same path under stress.
  def stressed? = false

  def test_each_accessor_gives_its_type_or_says_why_it_cannot
    refute_empty OpenCL.devices
    @unexplained = []
    OpenCL.devices.flat_map { |each| specimens(each) }.each do |object|
      object.class.properties.each { |via, rows| rows.each { |row| check(object, row, via) } }
    end
    assert_empty @unexplained
  end

  def test_every_class_that_has_a_table_has_a_specimen
    owners = ObjectSpace.each_object(Class).select { |owner| owner.singleton_class.include?(tables) }
    objects = specimens(device)

    # test/icd has the pipes, and not every loader describes itself.
    absent = [OpenCL::Pipe, OpenCL::Loader]

    assert_empty(owners.reject { |owner| owner.singleton_class? || objects.any?(owner) } - absent)
  end

  private

  def tables = OpenCL.const_get(:InfoTables)

  def specimens(device)
    context = OpenCL.create_context(device)
    queue = context.create_command_queue(device, properties: OpenCL::CommandQueue::PROFILING_ENABLE)
    buffer = context.buffer(count: 1024, type: :int)
    part = buffer.create_sub_buffer(OpenCL::BUFFER_CREATE_TYPE_REGION, OpenCL::BufferRegion.new(0, 16))
    kernel = context.build(SOURCE)[:put]
    event = kernel.call(queue, 1, buffer, 1).wait
    [*OpenCL.loader, device.platform, device, context, queue, buffer, part, kernel.program, kernel, *kernel.args, event,
     *(image_specimens(context) if device.image_support?)]
  end

  def image_specimens(context)
    format = OpenCL::ImageFormat.new(OpenCL::ChannelOrder::RGBA, OpenCL::ChannelType::UNORM_INT8)
    [context.create_image_2d(format, 4, 2), context.create_image_3d(format, 4, 2, 2), context.create_sampler]
  end

  def check(object, row, via)
    value = object.public_send(row.name)
    values = via == :per_device ? value.to_h.fetch_values(*object.devices) : [value]

    assert values.all?(pattern(row)), "#{object.class}##{row.name} (#{row.type}) gave #{value.inspect}"
    assert_same value == 1, object.public_send(:"#{row.name}?") if row.type == "bool"
  rescue OpenCL::Error => e
    # What OpenCL 1.0 has must be answered, and an error must say which property it is about.
    @unexplained << "#{object.class}##{row.name}: #{e.message}" unless row.since && e.message.include?(row.name.to_s)
  end

  def pattern(row)
    case row.type
    when "own" then OWN.fetch(row.name)
    when /\A\[(.*)\]\z/
      item = OpenCL.const_get(Regexp.last_match(1))
      ->(value) { value.is_a?(Array) && value.all?(item) }
    when /\A[A-Z]/ then OpenCL.const_get(row.type)
    else TYPES.fetch(row.type)
    end
  end
end
