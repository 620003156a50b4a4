# frozen_string_literal: true

require_relative "../workers/old_style_saxpy"
require_relative "../workers/ruby_worker"

module Bench
  # The original opencl_ruby_ffi, on its fastest path: a kernel and a scalar that are made once.
  class OpenCLRubyFFIWorker < RubyWorker
    # See LaunchCases.
    class Saxpy < OldStyleSaxpy
      def initialize(...)
        super
        @a = OpenCL::Float1.new(2.0)
      end

      def launch = @kernel.enqueue_with_args(@queue, @range, @a, @x, @y)
      def launch_and_wait = OpenCL.wait_for_events([launch])
    end

    # See TransferCases.
    class Transfers
      def initialize(queue, bytes)
        @queue = queue
        @buffer = queue.context.create_buffer(bytes)
        @mapped = []
      end

      def upload(host) = @queue.enqueue_write_buffer(@buffer, host, blocking: true)
      def download(host) = @queue.enqueue_read_buffer(@buffer, host, blocking: true)
      def finish = @queue.finish
      def fill(pinned, string) = pinned.put_bytes(0, string)
      def contents(pinned) = pinned.get_bytes(0, pinned.size)

      def pinned_memory
        # The pointer does not keep its buffer alive.
        @mapped << @queue.context.create_buffer(@buffer.size, flags: OpenCL::Mem::ALLOC_HOST_PTR)
        @queue.enqueue_map_buffer(@mapped.last, [OpenCL::MapFlags::READ, OpenCL::MapFlags::WRITE], blocking: true).last
      end
    end

    def serve
      load_original
    rescue LoadError => e
      puts "absent\t#{e.message.lines.first}"
    else
      super
    end

    private

    # clverbs has a drop-in of the same name, which must never be measured in the original's place.
    def load_original
      $LOAD_PATH.delete(File.expand_path("../../lib", __dir__))
      $LOAD_PATH.unshift(*ENV.fetch("CLVERBS_BENCH_PEER_PATH", "").split(File::PATH_SEPARATOR))
      require feature
      raise LoadError, "only the drop-in of clverbs is on the load path" if defined?(Clverbs::VERSION)
    end

    def feature = "opencl_ruby_ffi"
    def version = "with ffi #{FFI::VERSION}"
    def device = OpenCL.platforms.find { |platform| platform.name == @platform_name }.devices.fetch(@device_index)
    def queue = @queue ||= OpenCL.create_context(device).create_command_queue(device)
    def saxpy = @saxpy ||= Saxpy.new(queue, kernel_source("saxpy"), X)
    def new_transfers(bytes) = Transfers.new(queue, bytes)
  end
end

Bench::OpenCLRubyFFIWorker.new(*ARGV).serve
