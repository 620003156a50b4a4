# frozen_string_literal: true

require "test_helper"
require "support/features"

# The specification's forms, which take their object first.
class ModuleFunctionsTest < ClverbsTest
  include Features

  def test_data_passes_through_the_buffer_functions
    first, second = Array.new(2) { OpenCL.create_buffer(context, 4) }
    part = OpenCL.create_sub_buffer(second, OpenCL::BUFFER_CREATE_TYPE_REGION, OpenCL::BufferRegion.new(0, 4))
    target = blank(4)
    OpenCL.enqueue_write_buffer_rect(queue, first, "abcd", [2, 2, 1])
    OpenCL.enqueue_copy_buffer_rect(queue, first, part, [2, 2, 1])
    OpenCL.enqueue_migrate_mem_objects(queue, [part])
    _, view = OpenCL.enqueue_map_buffer(queue, part, [OpenCL::MAP_READ, OpenCL::MAP_WRITE], blocking: true)
    OpenCL.enqueue_unmap_mem_object(queue, part, view.write("X"))
    OpenCL.enqueue_read_buffer_rect(queue, part, target, [2, 2, 1], blocking: true)

    assert_equal "Xbcd", target
  end

  def test_data_passes_through_the_image_functions
    need :images
    format = OpenCL::ImageFormat.new(OpenCL::ChannelOrder::RGBA, OpenCL::ChannelType::UNSIGNED_INT8)
    first = OpenCL.create_image_2D(context, format, 2, 1)
    second = OpenCL.create_image(context, format, OpenCL::ImageDesc.new(OpenCL::Mem::IMAGE2D, 2, 1))
    buffer = OpenCL.create_buffer(context, 8)
    target = blank(8)
    OpenCL.enqueue_write_image(queue, first, "abcdefgh")
    OpenCL.enqueue_copy_image(queue, first, second)
    OpenCL.enqueue_fill_image(queue, second, [88] * 4, origin: [1, 0, 0])
    OpenCL.enqueue_copy_image_to_buffer(queue, second, buffer)
    OpenCL.enqueue_copy_buffer_to_image(queue, buffer, first)
    OpenCL.enqueue_read_image(queue, first, target, blocking: true)

    assert_equal "abcdXXXX", target
  end

  def test_data_passes_through_the_svm_functions
    need :svm
    svm = OpenCL.svm_alloc(context, 4)
    OpenCL.enqueue_svm_mem_fill(queue, svm, ".")
    OpenCL.enqueue_svm_memcpy(queue, svm, "ab")
    OpenCL.enqueue_svm_map(queue, svm, OpenCL::MAP_READ, blocking: true)

    assert_equal "ab..", svm.read
    OpenCL.enqueue_svm_unmap(queue, svm).wait
    OpenCL.svm_free(context, svm)
    assert_raises(OpenCL::ReleasedError) { svm.map(:read, &:read) }
  end

  def test_a_block_is_passed_on
    need :native_kernels
    seen = nil
    OpenCL.enqueue_native_kernel(queue, args: ["abcd"]) { |args| seen = args.read }.wait

    assert_equal "abcd", seen
  end

  def test_the_first_argument_must_be_of_the_right_class
    assert_error(TypeError, "clone_kernel") { OpenCL.clone_kernel(program) }
    assert_error(TypeError, "svm_alloc") { OpenCL.svm_alloc(queue, 4) }
    assert_error(TypeError, "create_sub_devices") { OpenCL.create_sub_devices(context, []) }
  end
end
