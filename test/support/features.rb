# frozen_string_literal: true

# The optional parts of OpenCL, judged from what the device says of itself.
module Features
  def version?(number) = device.platform.version_number >= number
  def svm? = svm_capability?(OpenCL::Device::SVMCapabilities::COARSE_GRAIN_BUFFER)
  def fine_svm? = svm_capability?(OpenCL::Device::SVMCapabilities::FINE_GRAIN_BUFFER)
  def images? = device.image_support?
  def native_kernels? = device.execution_capabilities.include?(OpenCL::Device::ExecCapabilities::NATIVE_KERNEL)
  def sub_devices? = device.partition_max_sub_devices > 1
  def out_of_order? = device.queue_properties.include?(OpenCL::CommandQueue::OUT_OF_ORDER_EXEC_MODE_ENABLE)

  def need(*features)
    features.each { |feature| skip "#{device.name} has no #{feature}" unless send(:"#{feature}?") }
  end

  def assert_unsupported(*mentions, &) = assert_error(OpenCL::UnsupportedError, *mentions, &)

  # Each of the calls raises one of +errors+.
  def assert_all_raise(errors, *calls)
    calls.each { |call| assert_raises(*errors, "line #{call.source_location.last}", &call) }
  end

  def fine_svm(bytes) = context.svm_alloc(bytes, flags: [OpenCL::Mem::READ_WRITE, OpenCL::Mem::SVM_FINE_GRAIN_BUFFER])

  def svm_ints(*values)
    context.svm_alloc(4 * values.size).tap { |svm| svm.map(:write) { |view| view.write(values, type: :int) } }
  end

  def ints_in(svm) = svm.map(:read) { |view| view.to_a(:int) }

  # The bytes by which a sub-buffer's origin must step.
  def alignment = device.mem_base_addr_align / 8

  def sub_buffer(parent, origin, size, options = {})
    parent.create_sub_buffer(OpenCL::BUFFER_CREATE_TYPE_REGION, OpenCL::BufferRegion.new(origin, size), options)
  end

  private

  def svm_capability?(bit) = version?(2.0) && Array(device.svm_capabilities).any? { |bits| bits.to_i.anybits?(bit) }
end
