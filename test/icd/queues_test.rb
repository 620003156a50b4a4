# frozen_string_literal: true

require_relative "icd_case"

class QueuesTest < ICDCase
  parallelize_me!

  ON_DEVICE = OpenCL::CommandQueue::ON_DEVICE | OpenCL::CommandQueue::OUT_OF_ORDER_EXEC_MODE_ENABLE
  HINTS = %w[cl_khr_priority_hints cl_khr_throttle_hints].freeze

  on "3.0", "a device queue is made with its size" do
    own = device_queue(size: 4096)
    list = [0x1093, ON_DEVICE, 0x1094, 4096, 0]

    assert_equal [context.address, device.address, list], driver.calls(:clCreateCommandQueueWithProperties).last
    assert_equal [4096, ON_DEVICE, list], [own.size, own.properties.to_i, own.properties_array]
  end

  on "2.1", "the default device queue is the one made so, and then the one set" do
    assert_nil queue.device_default
    first = device_queue(properties: ON_DEVICE | OpenCL::CommandQueue::ON_DEVICE_DEFAULT)
    assert_equal first, queue.device_default

    context.set_default_device_command_queue(device, second = device_queue)
    assert_equal [[context, device, second].map(&:address)], driver.calls(:clSetDefaultDeviceCommandQueue)
    assert_equal second, queue.device_default
  end

  on "2.1", "a default queue outlives the objects that stood for it" do
    own = device_queue(properties: ON_DEVICE | OpenCL::CommandQueue::ON_DEVICE_DEFAULT, size: 512)
    queue.device_default.then { |found| found.release unless found.equal?(own) }
    collect_garbage

    assert_equal 512, queue.device_default.size
    assert_operator driver.calls(:clReleaseCommandQueue).count([own.address]), :<=,
                    driver.calls(:clRetainCommandQueue).count([own.address])
  end

  on "2.0", "a device queue reaches a kernel as its handle" do
    kernel_of(Parameter.value(:queue_t, :children)).call(queue, 1, own = device_queue).wait

    assert_equal [handle_of(own)], kernel_arguments
  end

  on "2.0", "a number is not followed as a queue" do
    kernel = kernel_of(Parameter.value(:queue_t, :children))

    assert_error([TypeError, OpenCL::Error], "children") { kernel.set_arg(0, OpenCL::Long1.new(1)) }
    assert_empty kernel_arguments
  end

  on "2.0", "the host cannot enqueue on a device queue" do
    assert_raises(OpenCL::Error::INVALID_COMMAND_QUEUE) { kernel_of.call(device_queue, 1) }
    assert_empty driver.calls(:clEnqueueNDRangeKernel)
  end

  on "2.0", "priority and throttle hints are read", extensions: HINTS do
    driver.answer 0x1096 => 1, 0x1097 => 4

    assert_equal [OpenCL::CommandQueue::PriorityKHR, "HIGH_KHR"], [queue.priority_khr.class, queue.priority_khr.name]
    assert_equal [OpenCL::CommandQueue::ThrottleKHR, "LOW_KHR"], [queue.throttle_khr.class, queue.throttle_khr.name]
  end

  on "2.0", "hints need their extensions" do
    assert_error(OpenCL::UnsupportedError, HINTS.first) { queue.priority_khr }
    assert_error(OpenCL::UnsupportedError, HINTS.last) { queue.throttle_khr }
  end

  private

  def device_queue(**options) = context.create_command_queue(device, properties: ON_DEVICE, **options)
end
