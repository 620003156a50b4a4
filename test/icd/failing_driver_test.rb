# frozen_string_literal: true

require_relative "icd_case"

class FailingDriverTest < ICDCase
  parallelize_me!

  CALLS = {
    clCreateContext: -> { OpenCL.create_context(device) },
    clCreateCommandQueueWithProperties: -> { context.create_command_queue(device) },
    clCreateBuffer: -> { context.create_buffer(16) },
    clCreatePipe: -> { context.create_pipe(4, 4) },
    clCreateUserEvent: -> { context.create_user_event },
    clCreateProgramWithSource: -> { context.create_program_with_source("kernel") },
    clCreateProgramWithIL: -> { context.create_program_with_il("\x03\x02\x23\x07".b * 5) },
    clCreateProgramWithBuiltInKernels: -> { context.create_program_with_built_in_kernels(device, "work") },
    clBuildProgram: -> { OpenCL.build("kernel") },
    clCreateKernel: -> { kernel_of },
    clEnqueueNDRangeKernel: -> { kernel_of.call(queue, 1) },
    clEnqueueReadBuffer: -> { ints(1).to_a },
    clGetHostTimer: -> { device.get_host_timer },
    clGetDeviceInfo: -> { device.max_compute_units }
  }.freeze

  on "3.0", "an empty platform is listed, and named when a device is wanted" do
    driver.failing(:clGetDeviceIDs, OpenCL::DEVICE_NOT_FOUND) do
      assert_equal [["Test platform"], []], [OpenCL.platforms.map(&:name), OpenCL.devices]
      assert_raises(OpenCL::Error::DEVICE_NOT_FOUND) { OpenCL.platforms.first.devices }
      assert_raises(OpenCL::Error::DEVICE_NOT_FOUND) { OpenCL.create_context_from_type(OpenCL::Device::Type::ALL) }
      assert_error(OpenCL::Error::DEVICE_NOT_FOUND, "Test platform") { OpenCL.device }
    end
  end

  on "3.0", "a platform that cannot list its devices tells why" do
    driver.failing(:clGetDeviceIDs, OpenCL::OUT_OF_HOST_MEMORY) do
      assert_error(OpenCL::Error::OUT_OF_HOST_MEMORY, "clGetDeviceIDs") { OpenCL.platforms.first.devices }
      assert_error(OpenCL::Error, "Test platform") { OpenCL.device }
    end
  end

  on "3.0", "each failure names its call, and the call works once the driver does" do
    driver.answer 0x103F => "work\0"
    queue
    CALLS.each do |call, action|
      driver.failing(call, OpenCL::OUT_OF_RESOURCES) do
        assert_error(OpenCL::Error::OUT_OF_RESOURCES, call, "OUT_OF_RESOURCES") { instance_exec(&action) }
      end
      refute_nil instance_exec(&action), call
    end
  end

  on "3.0", "a vendor's own code is passed on" do
    queue
    error = driver.failing(:clCreateBuffer, -9999) { assert_error(OpenCL::Error, "-9999") { context.create_buffer(4) } }

    assert_equal(-9999, error.code)
  end

  on "3.0", "a refused transfer lets go of its String" do
    buffer = ints(1)
    target = blank(4)
    driver.failing(:clEnqueueReadBuffer, OpenCL::OUT_OF_RESOURCES) do
      assert_raises(OpenCL::Error::OUT_OF_RESOURCES) { queue.enqueue_read_buffer(buffer, target) }
    end

    assert_unlocked target
  end

  on "3.0", "a command that fails on the device fails its wait and lets go of its String" do
    buffer = ints(1)
    driver.answer 0x11D3 => OpenCL::OUT_OF_RESOURCES
    event = queue.enqueue_read_buffer(buffer, target = blank(4))

    assert_error(OpenCL::Error, "OUT_OF_RESOURCES") { event.wait }
    assert_unlocked target
  end

  on "3.0", "a release that fails raises nothing" do
    buffer = context.create_buffer(4)
    address = buffer.address
    driver.failing(:clReleaseMemObject, OpenCL::OUT_OF_RESOURCES) { buffer.release }

    assert_equal [[address]], driver.calls(:clReleaseMemObject)
    assert_predicate buffer, :released?
  end

  on "3.0", "an empty answer is not taken for a number" do
    driver.answer 0x100D => ""

    assert_error(OpenCL::UnsupportedError, "address_bits") { device.address_bits }
  end
end
