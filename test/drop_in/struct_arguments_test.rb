# frozen_string_literal: true

require "support/drop_in_case"

class StructArgumentsTest < DropInCase
  parallelize_me!

  isolated "a struct is a kernel argument by value" do
    record = particle.new
    record[:id] = 7
    record[:position] = OpenCL::Int2.new(1, -2)
    record[:colour].s3 = 0.5
    record[:mass] = 9
    out = zeros(5, :float)
    structs.spell_out(queue, [1], record, out, event_wait_list: gate)
    record[:id] = 8
    open_gate

    assert_equal [7, 1, -2, 0.5, 9], out.to_a
    structs.spell_out(queue, [1], record, out)
    assert_equal 8, out.to_a.first
  end

  isolated "an array of structs goes to a kernel and back" do
    memory = FFI::MemoryPointer.new(particle, 3)
    records = Array.new(3) { |i| particle.new(memory[i]).tap { |record| record[:mass] = i } }
    buffer = context.create_buffer(memory.total, flags: OpenCL::Mem::COPY_HOST_PTR, host_ptr: memory)
    structs.advance(queue, [3], buffer, OpenCL::Int2.new(5, 6))
    queue.enqueue_read_buffer(buffer, memory, blocking: true)

    assert_equal [[5, 6, 0], [5, 6, 2], [5, 6, 4]], records.map { [*_1[:position].to_a, _1[:mass]] }
  end

  isolated "a pointer with a size gives the bytes of an argument" do
    values = ints(1)
    kernel = program.create_kernel("add").set_arg(0, values).set_arg(1, ffi_ints(10, 99), 4)
    queue.enqueue_ndrange_kernel(kernel, [1])

    assert_equal [11], values.to_a
    assert_raises(OpenCL::Error::INVALID_VALUE) { program.create_kernel("sum_lanes").set_arg(1, ffi_ints(1), 16) }
  end

  isolated "FFI memory never reaches a pointer parameter" do
    [ffi_ints(1, 2), ffi_struct(:address, :uint64).new].each do |wrong|
      assert_error(TypeError, "add", "values") { program.add(queue, [1], wrong, 1) }
    end
  end
end
