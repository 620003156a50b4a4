# frozen_string_literal: true

module RDMA
  # The sending side of a connection. One request is under way at a time.
  class Sender
    # Seconds of silence after which the peer is asked whether it is still there.
    PROBE_INTERVAL = 1
    # Seconds to wait for the answer. An adapter gives up sooner, but Soft-RoCE never does.
    PROBE_PATIENCE = 3
    # A write of no bytes needs no key, and the peer's adapter answers it by itself.
    PROBE = WorkRequest.write(nil, Remote.new(address: 0, size: 0, rkey: 0))

    def initialize(transport)
      @transport = transport
      @lock = Mutex.new
      @buffer = transport.reg_mr(Receiver::FRAGMENT)
      @next_probe = Deadline.new(PROBE_INTERVAL)
    end

    def deliver(message, deadline)
      last = [message.bytesize - 1, 0].max / Receiver::FRAGMENT
      in_turn(deadline) do
        (0..last).each do |index|
          fragment = message.byteslice(index * Receiver::FRAGMENT, Receiver::FRAGMENT)
          payload = @buffer.write(fragment).slice(0, fragment.bytesize)
          post_and_wait(WorkRequest.send(payload, imm: mark(index, last)), deadline)
        end
      end
    end

    def perform(request, deadline) = in_turn(deadline) { post_and_wait(request, deadline) }

    # Performs the atomic request that the block makes for some local memory, and gives the old value.
    def exchange(deadline)
      request = yield @buffer
      in_turn(deadline) do
        post_and_wait(request, deadline)
        @buffer.read(8).unpack1("Q")
      end
    end

    # A node that loses power says nothing, so only a request that goes unanswered can tell.
    def probe
      return unless @lock.try_lock

      reap
      post(PROBE) unless @is_busy || @transport.ended? || @next_probe.left.positive?
    ensure
      @lock.unlock if @lock.owned?
    end

    private

    def mark(index, last)
      { 0 => Receiver::FIRST, last => Receiver::LAST }.fetch(index, Receiver::MIDDLE) unless last.zero?
    end

    # Yields once other threads, and any request whose wait was given up, are done.
    def in_turn(deadline)
      deadline.wait("another thread's operation") { deadline.endless? ? @lock.lock : @lock.try_lock || pause }
      settle(deadline)
      post_and_wait(PROBE, deadline) if @next_probe.left.zero?
      yield
    ensure
      @lock.unlock if @lock.owned?
    end

    def pause = sleep(0.001).then { nil }

    def post_and_wait(request, deadline)
      @transport.check_alive
      Thread.handle_interrupt(Object => :never) { post(request) }
      settle(deadline)
    end

    def post(request)
      @transport.qp.post(request)
      @is_busy = true
      @answer_due = (Deadline.new(PROBE_PATIENCE) if request.equal?(PROBE))
      @next_probe = Deadline.new(PROBE_INTERVAL)
    end

    def settle(deadline)
      return unless @is_busy

      completion = @transport.wait(@transport.qp.send_cq, deadline, "the peer to take a request") { reap }
      return if completion.success?

      @transport.check_alive if %i[retry_exc_err wr_flush_err].include?(completion.status)
      raise CompletionError, completion
    end

    def reap
      is_overdue = @is_busy && @answer_due&.left&.zero?
      completion = @transport.qp.send_cq.poll(1).first
      return (@transport.give_up if is_overdue) unless completion

      @is_busy = false
      @transport.note(completion)
      completion
    end
  end
  private_constant :Sender
end
