# frozen_string_literal: true

require "test_helper"

# Promise 9: errors name the cause. These are mistakes that an unchecked binding answers with silence or a crash.
class MistakesTest < ClverbsTest
  parallelize_me!

  isolated "bytes that are not a buffer never reach a pointer parameter" do
    loaded, = context.create_program_with_binary([device], [program.binaries.dig(0, 1)])

    [program, loaded.build].product([OpenCL::Long1.new(0xDEAD_BEEF), [0xDEAD_BEEF].pack("Q")]) do |built, bytes|
      assert_error(TypeError, "add", /values|parameter 0/) { built.add(queue, 1, bytes, 1) }
      assert_error(TypeError, "add", /values|parameter 0/) { built.create_kernel("add").set_arg(0, bytes, 8) }
    end
  end

  isolated "bytes never reach an image or sampler parameter" do
    skip "#{device.name} has no images" unless device.image_support?
    kernel = OpenCL.build(<<~CL).create_kernel("sample")
      kernel void sample(read_only image2d_t picture, sampler_t sampling, global float4 *out) {
        out[0] = read_imagef(picture, sampling, (int2)(0, 0));
      }
    CL

    [0, 1].product([OpenCL::Long1.new(0xDEAD_BEEF), [0xDEAD_BEEF].pack("Q"), ints(1), nil]) do |index, wrong|
      assert_error([TypeError, OpenCL::Error], "sample") { kernel.set_arg(index, wrong) }
    end
  end

  isolated "numbers are never reinterpreted or truncated in silence" do
    floats = zeros(1, :float)

    assert_refused_unless_drop_in(TypeError, "saxpy", "factor") do
      program.saxpy(queue, 1, OpenCL::Int1.new(2), floats, floats)
    end
    assert_error(RangeError, 300) { OpenCL::UChar1.new(300) }
    assert_equal [1.5], OpenCL::Half1.new(1.5).to_a
  end

  isolated "a misspelt option and a failed build both say what is wrong" do
    assert_refused_unless_drop_in(ArgumentError, "blokcing", /did you mean\W+blocking/i) do
      queue.enqueue_read_buffer(ints(1), blank(4), blokcing: true)
    end
    error = assert_error(OpenCL::Error::BUILD_PROGRAM_FAILURE, "BUILD_PROGRAM_FAILURE", "no_such_name") do
      OpenCL.build("kernel void broken(global int *x) { x[0] = no_such_name; }")
    end
    assert_includes error.message, error.log.strip
  end

  isolated "a driver error names the call and the code" do
    buffer = zeros(2)

    assert_error(OpenCL::Error::MEM_COPY_OVERLAP, /copy_?buffer/i, "MEM_COPY_OVERLAP") do
      queue.enqueue_copy_buffer(buffer, buffer, dst_offset: 1, size: 4)
    end
  end

  isolated "empty lists and stray NUL bytes raise ordinary errors" do
    [
      -> { OpenCL.create_context([]) }, -> { context.create_program_with_source([]) }, -> { program["a\0dd"] },
      -> { OpenCL.build("kernel void k() {}", options: "-D A\0B") }, -> { OpenCL.buffer([], type: :int) },
      -> { context.create_program_with_binary([device], []) },
      -> { context.create_program_with_binary([device], [""]) },
      -> { context.create_buffer(4, flags: OpenCL::Mem::COPY_HOST_PTR) }
    ].each { |call| assert_raises(OpenCL::Error, ArgumentError, TypeError, "line #{call.source_location.last}", &call) }
  end

  isolated "two wrappers of one device are equal" do
    assert_equal OpenCL.devices.first, OpenCL.devices.first
    assert_equal 1, [device, context.devices.first, queue.device].uniq.size
  end
end
