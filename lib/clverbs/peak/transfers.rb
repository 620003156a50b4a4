# frozen_string_literal: true

module Clverbs
  class Peak
    # Large copies between pinned host memory and a buffer.
    class Transfers
      # Random bytes at each end show that a copy is whole.
      MARK = 4096

      def initialize(bench)
        @bench = bench
        @bytes = bench.room(256 << 20)
        @host = bench.hold(bench.context.pinned_memory(@bytes))
        @buffer = bench.hold(bench.context.buffer(count: @bytes, type: :uchar))
      end

      def upload = rate(@host, @buffer) { @bench.queue.enqueue_write_buffer(@buffer, @host) }
      def download = rate(@buffer, @host) { @bench.queue.enqueue_read_buffer(@buffer, @host) }

      private

      def rate(source, target, &)
        marks = [0, @bytes - MARK].to_h { |offset| [offset, Random.bytes(MARK)] }
        marks.each { |offset, mark| source.write(mark, offset:) }
        seconds = @bench.time(&)
        @bench.check("a transfer", marks.all? { |offset, mark| target.read(offset:, size: MARK) == mark })
        @bytes / seconds / 1e9
      end
    end
    private_constant :Transfers
  end
end
