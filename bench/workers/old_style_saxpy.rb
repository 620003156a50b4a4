# frozen_string_literal: true

module Bench
  # A script written for opencl_ruby_ffi, which runs unchanged on either gem. See LaunchCases.
  class OldStyleSaxpy
    def initialize(queue, source, values)
      context = queue.context
      @queue = queue
      @kernel = context.create_program_with_source(source).build.create_kernel("saxpy")
      @range = [values.size]
      @x, @y = Array.new(2) { context.create_buffer(4 * values.size) }
      queue.enqueue_write_buffer(@x, values.pack("f*"), blocking: true)
    end

    def launch
      @kernel.set_arg(0, OpenCL::Float1.new(2.0))
      @kernel.set_arg(1, @x)
      @kernel.set_arg(2, @y)
      @queue.enqueue_ndrange_kernel(@kernel, @range)
    end

    def finish = @queue.finish
    def clear = @queue.enqueue_write_buffer(@y, "\0" * @y.size, blocking: true)

    def result
      bytes = "\0".b * @y.size
      @queue.enqueue_read_buffer(@y, bytes, blocking: true)
      bytes.unpack("f*")
    end
  end
end
