# frozen_string_literal: true

require_relative "icd_case"

# The driver aborts the process if a call that is too new for it gets through.
class OldPlatformsTest < ICDCase
  parallelize_me!

  FORMAT = [OpenCL::ChannelOrder::RGBA, OpenCL::ChannelType::UNORM_INT8].freeze

  # By the version that brings them.
  CALLS = {
    "1.2" => {
      create_sub_devices: -> { device.partition_equally(1) },
      create_image_1d: -> { context.create_image_1d(image_format, 4) },
      built_in_kernels: -> { context.create_program_with_built_in_kernels(device, "work") },
      compile: -> { context.create_program_with_source("kernel").compile },
      link_program: -> { context.link_program([program]) },
      unload_compiler: -> { device.platform.unload_compiler },
      argument_info: -> { kernel_of(Parameter.value(:int, :n)).args.first.type_name },
      fill_buffer: -> { queue.enqueue_fill_buffer(ints(1), OpenCL::Int1.new(2)) },
      fill_image: -> { queue.enqueue_fill_image(image, OpenCL::Float4.new(0, 0, 0, 0)) },
      migrate: -> { queue.enqueue_migrate_mem_objects([ints(1)]) },
      printf_buffer_size: -> { device.printf_buffer_size }
    },
    "2.0" => {
      queue_size: -> { context.create_command_queue(device, size: 1024) },
      create_pipe: -> { context.create_pipe(4, 4) },
      svm_alloc: -> { context.svm_alloc(64) },
      set_svm_ptrs: -> { kernel_of.set_svm_ptrs([]) },
      set_svm_fine_grain_system: -> { kernel_of.set_svm_fine_grain_system(OpenCL::FALSE) },
      svm_capabilities: -> { device.svm_capabilities }
    },
    "2.1" => {
      clone: -> { kernel_of.clone },
      create_program_with_il: -> { context.create_program_with_il("\x03\x02\x23\x07".b * 5) },
      host_timer: -> { device.get_host_timer },
      device_and_host_timer: -> { device.get_device_and_host_timer },
      max_num_sub_groups: -> { kernel_of.max_num_sub_groups },
      compile_num_sub_groups: -> { kernel_of.compile_num_sub_groups },
      max_sub_group_size: -> { kernel_of.max_sub_group_size_for_ndrange([8]) },
      sub_groups_count: -> { kernel_of.sub_groups_count_for_ndrange([8]) },
      local_size_for_sub_group_count: -> { kernel_of.local_size_for_sub_group_count(2) },
      set_default_queue: -> { context.set_default_device_command_queue(device, queue) },
      device_default: -> { queue.device_default }
    },
    "2.2" => {
      release_callback: -> { program.set_release_callback { flunk } },
      specialization_constant: -> { program.set_specialization_constant(1, OpenCL::Int1.new(1)) }
    },
    "3.0" => {
      context_destructor: -> { context.set_destructor_callback { flunk } },
      numeric_version: -> { device.numeric_version }
    }
  }.freeze

  %w[1.1 1.2 2.0 2.1 2.2].each do |version|
    on version, "each newer call says which version it needs" do
      CALLS.select { |needed, _| needed > version }.each do |needed, calls|
        refusals = calls.transform_values { |call| refusal_of(call) }

        assert_empty(refusals.reject { |_, message| message.include?(needed) && message.include?(version) })
      end
    end
  end

  %w[1.1 1.2].each do |version|
    on version, "buffers are made, written and read" do
      assert_equal version.to_f, device.platform.version_number
      assert_equal [1, 9, 3], ints(1, 2, 3).write([9], offset: 4).to_a
      assert_equal [0, 0], zeros(2).to_a
    end

    on version, "a queue is made with the old call" do
      profiling = context.create_command_queue(device, properties: OpenCL::CommandQueue::PROFILING_ENABLE)

      assert_equal [context.address, device.address, 2], driver.calls(:clCreateCommandQueue).last
      assert_equal ["PROFILING_ENABLE"], profiling.properties.names
    end

    on version, "a kernel is launched" do
      kernel = kernel_of(Parameter.pointer(:int, :out), Parameter.value(:int, :n))
      kernel.call(queue, [8, 2], buffer = ints(1), OpenCL::Int1.new(7), local_work_size: [4, 1]).wait

      assert_equal [handle_of(buffer), [7].pack("l")], kernel_arguments
      assert_equal [[kernel.address, [8, 2], [4, 1]]], driver.calls(:clEnqueueNDRangeKernel)
    end

    on version, "markers and barriers end" do
      first = queue.enqueue_marker
      events = [first, queue.enqueue_marker([first]), queue.enqueue_barrier, queue.enqueue_barrier([first])]
      queue.finish

      assert_equal [true] * 4, events.map(&:complete?)
    end

    on version, "a sampler is made with the old call" do
      context.create_sampler(normalized_coords: OpenCL::FALSE, addressing_mode: OpenCL::AddressingMode::CLAMP,
                             filter_mode: OpenCL::FilterMode::LINEAR)

      assert_equal [[0, 0x1132, 0x1141]], driver.calls(:clCreateSampler)
    end

    on version, "info leaves out what is newer, whatever the driver would answer" do
      driver.answer 0x1055 => 16

      assert_equal "Test device", device.info.fetch(:name)
      refute_includes device.info, :max_pipe_args
    end

    on version, "an extension's calls are refused without it" do
      assert_raises(OpenCL::UnsupportedError) { device.partition_equally_ext(1) }
      assert_raises(OpenCL::UnsupportedError) { kernel_of.sub_groups_count_for_ndrange_khr([8]) }
    end
  end

  on "1.1", "images are made with the old calls" do
    volume = context.create_image_3d(image_format, 5, 6, 7)

    assert_equal [[3, 2], [5, 6, 7]], [[image.width, image.height], [volume.width, volume.height, volume.depth]]
    assert_equal [[*FORMAT, 3, 2]], driver.calls(:clCreateImage2D)
    assert_equal [[*FORMAT, 5, 6, 7]], driver.calls(:clCreateImage3D)
  end

  on "1.1", "a build does not ask for argument info" do
    OpenCL.build("kernel", options: "-D N=1")

    assert_equal [["-D N=1"]], driver.calls(:clBuildProgram)
  end

  private

  def refusal_of(call)
    instance_exec(&call)
    "nothing was raised"
  rescue OpenCL::UnsupportedError => e
    e.message
  end

  def image_format = OpenCL::ImageFormat.new(*FORMAT)
  def image = @image ||= context.create_image_2d(image_format, 3, 2)
end
