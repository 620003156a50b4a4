# frozen_string_literal: true

require "clverbs"
require_relative "array_cases"
require_relative "graph_cases"
require_relative "ruby_worker"

module Bench
  # clverbs, used as the README shows it: the short forms, on the default device and queue.
  class ClverbsWorker < RubyWorker
    include ArrayCases
    include GraphCases

    # See LaunchCases.
    class Saxpy
      def initialize(source, values)
        @queue = OpenCL.queue
        @program = OpenCL.build(source)
        @n = values.size
        @x = OpenCL.buffer(values, type: :float)
        @y = OpenCL.buffer(count: @n, type: :float)
      end

      def launch = @program.saxpy(@queue, @n, 2.0, @x, @y)
      def launch_and_wait = @program.saxpy(@queue, @n, 2.0, @x, @y).wait
      def finish = @queue.finish
      def clear = @y.write([0] * @n)
      def result = @y.to_a
    end

    # See TransferCases.
    class Transfers
      def initialize(bytes)
        @buffer = OpenCL.buffer(count: bytes, type: :uchar)
      end

      def upload(host) = @buffer.write(host)
      def download(host) = @buffer.read(into: host)
      def finish = OpenCL.queue.finish
      def pinned_memory = OpenCL.pinned_memory(@buffer.size)
      def fill(pinned, string) = pinned.write(string)
      def contents(pinned) = pinned.read
    end

    # Only C's side of this row differs.
    alias launch_without_events launch

    private

    def feature = "clverbs"
    def version = Clverbs::VERSION
    def device = OpenCL.device
    def saxpy = @saxpy ||= Saxpy.new(kernel_source("saxpy"), X)
    def new_transfers(bytes) = Transfers.new(bytes)
  end
end

Bench::ClverbsWorker.new(*ARGV).serve
