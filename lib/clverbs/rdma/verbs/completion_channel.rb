# frozen_string_literal: true

module RDMA
  # What waits for completions sleep on. Several queues may share one.
  class CompletionChannel
    include Resource

    # The Context that made it.
    attr_reader :context

    def initialize(context) # :nodoc:
      @context = context
      @queues = []
    end

    # Waits until one of its queues has a completion, and gives that queue.
    def wait(**options) = Deadline.of(options).wait("a completion") { |seconds| ready_queue(seconds) }

    private

    # The same for a short stretch of at most `seconds`, which gives nil if nothing came.
    def ready_queue(seconds)
      queues = open_queues
      index = native_await_any(queues, seconds) or return
      # The others come first next time, so that a busy queue starves none.
      @queues.rotate!(index + 1)
      queues[index]
    end

    def create_cq(size, is_private)
      @queues.reject!(&:closed?)
      adopt(native_create_cq(size, context.device.max_cqe), self, is_private).tap { |queue| @queues << queue }
    end

    def open_queues
      queues = @queues.reject(&:closed?)
      queues.empty? && !closed? ? raise(ClosedError, "this completion channel has no open queue") : queues
    end
  end
end
