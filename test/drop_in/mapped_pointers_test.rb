# frozen_string_literal: true

require "support/drop_in_case"

class MappedPointersTest < DropInCase
  parallelize_me!

  isolated "mapped memory is an FFI pointer of the mapped size" do
    buffer = ints(1, 2, 3)
    _, pointer = queue.enqueue_map_buffer(buffer, [OpenCL::MAP_READ, OpenCL::MAP_WRITE], offset: 4, blocking: true)

    assert_kind_of FFI::Pointer, pointer
    assert_equal [8, [2, 3]], [pointer.size, pointer.read_array_of_int(2)]
    assert_raises(IndexError) { pointer.get_int(8) }
    pointer.put_int(0, 20)
    (pointer + 4).write_int(30)
    queue.enqueue_unmap_mem_object(buffer, pointer)
    assert_equal [1, 20, 30], buffer.to_a
  end

  isolated "C functions and structs work on mapped memory" do
    memset = FFI::Function.new(:pointer, %i[pointer int size_t],
                               FFI::DynamicLibrary.open(nil, FFI::DynamicLibrary::RTLD_LAZY).find_function("memset"))
    buffer = zeros(2)
    buffer.map do |pointer|
      memset.call(pointer, 0xFF, 8)
      ffi_struct(:first, :int, :second, :int).new(pointer)[:second] = 5
    end

    assert_equal [-1, 5], buffer.to_a
  end

  isolated "a mapped image is an FFI pointer" do
    need :images
    image = OpenCL.image([*1..16], width: 2, height: 2)
    _, pointer, row_pitch, = queue.enqueue_map_image(image, OpenCL::MAP_READ, blocking: true)

    assert_equal [*9..16], pointer.get_array_of_uint8(row_pitch, 8)
  end

  isolated "FFI accessors raise once the memory is unmapped" do
    pointer = zeros(MIB).map { |view| view }
    collect_garbage

    assert_raises(OpenCL::ReleasedError) { pointer.read }
    assert_all_raise IndexError, -> { pointer.read_int }, -> { pointer.put_int(0, 1) }, -> { pointer.read_bytes(4) }
  end

  isolated "SVM is an FFI pointer that kernels take" do
    need :svm
    svm = context.svm_alloc(12)
    queue.enqueue_svm_map(svm, OpenCL::MAP_WRITE, blocking: true)
    svm.write_array_of_int([1, 2, 3])
    queue.enqueue_svm_unmap(svm)
    program.add(queue, [2], svm + 4, OpenCL::Int1.new(10))

    assert_operator OpenCL::SVMPointer, :<, FFI::Pointer
    assert_instance_of OpenCL::SVMPointer, svm + 4
    assert_equal [1, 12, 13], svm.map(:read) { |pointer| pointer.read_array_of_int(3) }
    svm.free
    assert_raises(IndexError) { svm.read_int }
  end

  isolated "a native kernel gets FFI pointers" do
    need :native_kernels
    buffer = ints(1)
    queue.enqueue_native_kernel(args: [OpenCL::Long1.new(5), buffer], mem_list: { buffer => 1 }) do |args, values|
      values.write_int(values.read_int + args.read_int64)
    end

    assert_equal [6], buffer.to_a
  end
end
