# frozen_string_literal: true

require "support/drop_in_case"

class FFIHostDataTest < DropInCase
  parallelize_me!

  # Like an NArray with narray_ffi: an object that only knows where its memory is.
  Wrapper = Struct.new(:to_ptr)

  isolated "pointers structs and anything with to_ptr are sources and targets" do
    pair = ffi_struct(:first, :int, :second, :int)

    [:itself.to_proc, pair.method(:new), Wrapper.method(:new)].each do |wrap|
      buffer = zeros(2)
      target = ffi_ints(0, 0)
      queue.enqueue_write_buffer(buffer, wrap.call(ffi_ints(1, 2)))
      program.add(queue, [2], buffer, 10)
      queue.enqueue_read_buffer(buffer, wrap.call(target), blocking: true)

      assert_equal [11, 12], target.read_array_of_int(2)
    end
  end

  isolated "a pointer that knows its size is checked" do
    buffer = zeros(100, :uchar)
    small = FFI::MemoryPointer.new(24)

    [small, FFI::MemoryPointer.new(100) + 76, ffi_struct(:bytes, [:char, 24]).new, Wrapper.new(small)].each do |host|
      [
        -> { queue.enqueue_read_buffer(buffer, host) }, -> { queue.enqueue_write_buffer(buffer, host) },
        -> { queue.enqueue_read_buffer_rect(buffer, host, [10, 10, 1]) },
        -> { context.create_buffer(100, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: host) }
      ].each { |call| assert_error(OpenCL::Error::INVALID_VALUE, 24, 100, &call) }
    end
  end

  isolated "a bare address is trusted unless it is null" do
    memory = ffi_ints(0, 0)
    queue.enqueue_read_buffer(ints(1, 2), FFI::Pointer.new(memory.address), blocking: true)

    assert_equal [1, 2], memory.read_array_of_int(2)
    assert_raises(OpenCL::Error::INVALID_VALUE, TypeError) { queue.enqueue_read_buffer(ints(1), FFI::Pointer::NULL) }
  end

  isolated "a pointer dropped in flight stays alive" do
    data = random.bytes(4 * MIB)
    buffer = context.create_buffer(data.bytesize)
    out_of_reach do
      source = FFI::MemoryPointer.new(data.bytesize).write_bytes(data)
      queue.enqueue_write_buffer(buffer, Wrapper.new(source), event_wait_list: gate)
      queue.enqueue_read_buffer(buffer, FFI::MemoryPointer.new(data.bytesize))
    end
    collect_garbage
    open_gate
    queue.finish

    assert_bytes data, buffer.read
  end

  isolated "a buffer lives in the memory of a pointer" do
    memory = ffi_ints(1, 2)
    buffer = context.create_buffer(8, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: memory)
    program.add(queue, [2], buffer, 10)

    buffer.map(:read) { assert_equal [11, 12], memory.read_array_of_int(2) }
    assert_equal FFI::Pointer.new(memory.address), buffer.host_ptr
  end

  isolated "our objects answer to_ptr" do
    [device.platform, device, context, queue, ints(1), program, program[:add], gate].each do |object|
      assert_kind_of FFI::Pointer, object.to_ptr
      refute_predicate object.to_ptr, :null?
    end
    assert_equal [device.address, context.address], [device.to_ptr.address, context.to_ptr.address]
    pinned = OpenCL.pinned_memory(8).write([1, 2], type: :int)

    assert_equal [8, [1, 2]], [pinned.to_ptr.size, pinned.to_ptr.read_array_of_int(2)]
  end
end
