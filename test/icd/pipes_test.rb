# frozen_string_literal: true

require_relative "icd_case"

class PipesTest < ICDCase
  parallelize_me!

  on "2.0", "a pipe is made with its flags and sizes, and tells them" do
    flags = OpenCL::Mem::READ_WRITE | OpenCL::Mem::HOST_NO_ACCESS
    pipe = context.create_pipe(12, 100, flags:)

    assert_equal [[context.address, flags, 12, 100, []]], driver.calls(:clCreatePipe)
    assert_instance_of OpenCL::Pipe, pipe
    assert_equal [12, 100, 1200, context], [pipe.packet_size, pipe.max_packets, pipe.size, pipe.context]
    assert_equal [OpenCL::Mem::PIPE, flags], [pipe.type.to_i, pipe.flags.to_i]
    assert_equal({ packet_size: 12, max_packets: 100 }, pipe.info.slice(:packet_size, :max_packets))
    assert_mentions pipe.inspect, "OpenCL::Pipe", /12/, /100/
  end

  on "3.0", "the module function makes a pipe too" do
    pipe = OpenCL.create_pipe(context, 4, 8)

    assert_equal [4, 8, []], [pipe.packet_size, pipe.max_packets, pipe.properties]
  end

  on "2.0", "a size beyond 32 bits is not cut down" do
    [[(2**32) + 4, 1], [4, (2**32) + 1], [-1, 1]].each do |sizes|
      assert_raises(OpenCL::Error, RangeError, ArgumentError) { context.create_pipe(*sizes) }
    end
    assert_empty driver.calls(:clCreatePipe)
  end

  on "2.0", "a pipe reaches a kernel as its handle" do
    kernel_of(Parameter.pipe(:int, :input)).call(queue, 1, pipe = context.create_pipe(4, 8)).wait

    assert_equal [handle_of(pipe)], kernel_arguments
  end

  on "2.0", "a pipe stands for no other parameter, and nothing else for a pipe" do
    kernel = kernel_of(Parameter.pipe(:int, :input), Parameter.pointer(:int, :out))

    assert_error([TypeError, OpenCL::Error], "input") { kernel.set_arg(0, ints(1)) }
    assert_error([TypeError, OpenCL::Error], "input") { kernel.set_arg(0, OpenCL::Long1.new(1)) }
    assert_error([TypeError, OpenCL::Error], "out") { kernel.set_arg(1, context.create_pipe(4, 8)) }
    assert_empty kernel_arguments
  end

  on "2.0", "the host cannot read a pipe" do
    assert_raises(TypeError) { queue.enqueue_read_buffer(context.create_pipe(4, 8), blank(32)) }
  end

  on "2.0", "a kernel holds its pipe" do
    kernel = kernel_of(Parameter.pipe(:int, :input))
    kernel.set_arg(0, pipe = context.create_pipe(4, 8))
    address = pipe.address
    pipe.release

    assert_empty driver.calls(:clReleaseMemObject)
    kernel.release
    assert_eventually("the pipe's release") { driver.calls(:clReleaseMemObject) == [[address]] }
  end
end
