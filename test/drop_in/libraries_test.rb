# frozen_string_literal: true

require "support/drop_in_case"

# What libraries that are built on opencl_ruby_ffi use. The loader itself stands for the C library that they wrap.
class LibrariesTest < DropInCase
  parallelize_me!

  isolated "another library's queue, buffer and event are wrapped" do
    attach :clCreateCommandQueue, [OpenCL::Context, OpenCL::Device, :cl_command_queue_properties, :pointer], :pointer
    attach :clCreateBuffer, [OpenCL::Context, :cl_mem_flags, :size_t, :pointer, :pointer], OpenCL::Mem
    theirs = OpenCL::CommandQueue.new(c.clCreateCommandQueue(context, device, 0, nil), false)
    buffer = OpenCL::Buffer.new(c.clCreateBuffer(context, OpenCL::Mem::READ_WRITE, 8, nil, nil), false)
    event = OpenCL::Event.new(fill(theirs, buffer, 7), false)
    program.add(queue, 2, buffer, 1, event_wait_list: event)

    assert_equal [8, 8], buffer.as(:int).to_a
    assert_equal [context, theirs, true], [buffer.context, event.command_queue, event.complete?]
    assert_error(OpenCL::Error::INVALID_VALUE, 8) { buffer.write("too many bytes") }
  end

  isolated "a wrapper retains a handle unless told to take it over" do
    attach :clCreateUserEvent, [OpenCL::Context, :pointer], :pointer
    handle = c.clCreateUserEvent(context, nil)
    owner = OpenCL::Event.new(handle, false)
    counts = [owner.reference_count, OpenCL::Event.new(handle).tap { @kept = _1 }.reference_count]
    @kept.release
    owner.set_status(OpenCL::COMPLETE)

    assert_equal [1, 2, 1], [*counts, owner.wait.reference_count]
  end

  isolated "our own handles come back as our objects" do
    [device.platform, device, context, queue, ints(1), program, program[:add], queue.enqueue_marker].each do |object|
      assert_same object, object.class.new(FFI::Pointer.new(object.to_ptr.address), false)
    end
    assert_raises(OpenCL::Error::INVALID_VALUE) { OpenCL::Event.new(FFI::Pointer::NULL) }
    assert_raises(TypeError) { OpenCL::Event.new(queue.to_ptr) }
  end

  isolated "kernels, programs and images are known by their handles alone" do
    need :images
    values = ints(1)
    kernel = OpenCL::Kernel.new(FFI::Pointer.new((@kept = program.create_kernel(:add)).address))
    kernel.call(queue, 1, values, 2)
    image = OpenCL.image([*1..8], width: 2, height: 1, type: :unsigned_int8)

    assert_equal [[3], program], [values.to_a, kernel.program]
    assert_equal image.read, OpenCL::Image.new(FFI::Pointer.new(image.address)).read
  end

  isolated "arguments that a library sets count, and ours replace them" do
    attach :clSetKernelArg, [OpenCL::Kernel, :cl_uint, :size_t, OpenCL::Int1], :cl_int
    kernel = program.create_kernel(:add).set_arg(0, values = ints(0))
    c.clSetKernelArg(kernel, 1, 4, OpenCL::Int1.new(5))
    queue.enqueue_ndrange_kernel(kernel, 1)
    kernel.set_arg(1, 100)
    c.clSetKernelArg(kernel, 1, 4, OpenCL::Int1.new(5))
    queue.enqueue_ndrange_kernel(kernel.set_arg(1, 100), 1)

    assert_equal [105], values.to_a
  end

  isolated "a record lies within a struct" do
    struct = ffi_struct(:region, OpenCL::BufferRegion, :count, :int).new
    struct[:region] = OpenCL::BufferRegion.new(1, 2)
    struct[:region].origin = 3

    assert_equal [16, [3, 2]], [struct.offset_of(:count), struct.pointer.read_array_of_ulong(2)]
  end

  isolated "a read waits for what a library has enqueued on our queue" do
    values = zeros(MIB)
    OpenCL::Event.new(fill(queue, values, 3), false)

    assert_equal [3], values.to_a.uniq
  end

  isolated "a vector is a pointer in a function, unless it is by value" do
    attach :memcpy, [OpenCL::Int2, OpenCL::Int2, :size_t], OpenCL::Int2.by_ref
    attach :div, %i[int int], OpenCL::Int2.by_value
    copy = OpenCL::Int2.new

    assert_equal [[1, 2]] * 2, [c.memcpy(copy, OpenCL::Int2.new(1, 2), 8).to_a, copy.to_a]
    assert_equal [3, 1], c.div(7, 2).to_a
    assert_equal [[8, [[:s0, 0], [:s1, 4]]]] * 2, [copy, OpenCL::Int2].map { [_1.alignment, _1.offsets] }
  end

  isolated "records show the memory of a pointer" do
    memory = FFI::MemoryPointer.new(:size_t, 2).write_array_of_ulong([16, 32])
    region = OpenCL::BufferRegion.new(memory)
    region.origin = 64

    assert_equal [32, [64, 32]], [region.sz, memory.read_array_of_ulong(2)]
    assert_equal [1, 2], OpenCL::ImageFormat.new(1, 2).to_ptr.read_array_of_uint(2)
    assert_equal [72, 5],
                 [OpenCL::ImageDesc.size, OpenCL::ImageDesc.new(OpenCL::ImageDesc.new(1, 5).to_ptr).image_width]
  end

  isolated "types are found by name and by class" do
    assert_equal [4, 8, 8], [:cl_mem_info, :cl_queue_properties, OpenCL::Event].map { OpenCL.find_type(_1).size }
    script = "using OpenCLRefinements; FFI::MemoryPointer.new(4).write_cl_uint(5).read_cl_uint"

    assert_equal 5, TOPLEVEL_BINDING.eval(script)
  end

  def test_its_parts_can_be_required
    need_library "ffi"
    script = 'require "opencl_ruby_ffi/opencl_types"; require "opencl_ruby_ffi/khr/fp64.rb"; p OpenCL::Pointer'

    assert_equal "FFI::Pointer\n", run_ruby("-e", script).stdout
  end

  def test_loading_both_gems_is_one_clear_error
    need_library "ffi"
    other = 'require "ffi"; module OpenCL; include FFI; extend Library; end'
    [other, 'require "clverbs"'].permutation do |lines|
      assert_match(/cannot load both.*migrating.*LoadError/, run_ruby("-e", lines.join("\n")).stderr)
    end
  end

  private

  def c = @c ||= Module.new.extend(FFI::Library).tap { _1.ffi_lib("libOpenCL.so.1", FFI::Library::LIBC) }
  def attach(...) = c.attach_function(...)

  # The handle of the event.
  def fill(queue, buffer, value)
    attach :clEnqueueFillBuffer,
           [OpenCL::CommandQueue, OpenCL::Mem, OpenCL::Int1, *%i[size_t] * 3, :cl_uint, :pointer, :pointer], :cl_int
    event = FFI::MemoryPointer.new(:pointer)

    assert_equal 0, c.clEnqueueFillBuffer(queue, buffer, OpenCL::Int1.new(value), 4, 0, buffer.size, 0, nil, event)
    event.read_pointer
  end
end
