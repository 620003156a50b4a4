# frozen_string_literal: true

module RDMA
  # The sending side of a connection. One request is under way at a time.
  class Sender
    # Seconds of silence after which the peer is asked whether it is still there.
    PROBE_INTERVAL = 1
    # Soft-RoCE never gives up on an answer. We do after so many seconds, or so many of the route's timeouts if that is
    # longer.
    PROBE_PATIENCE = 3
    PROBE_ATTEMPTS = 3
    # A write of no bytes needs no key, and the peer's adapter answers it by itself.
    PROBE = WorkRequest.write(nil, Remote.new(address: 0, size: 0, rkey: 0))

    def initialize(transport)
      @transport = transport
      @lock = Mutex.new
      @buffer = transport.reg_mr(Receiver.room(transport))
      @next_probe = Deadline.new(PROBE_INTERVAL)
    end

    def deliver(message, deadline)
      last = [message.bytesize - 1, 0].max / Receiver::FRAGMENT
      refuse_fragments(message) if last.positive? && @transport.iwarp? && !credits
      in_turn(deadline) do
        (0..last).each do |index|
          fragment = message.byteslice(index * Receiver::FRAGMENT, Receiver::FRAGMENT)
          send_fragment(fragment, mark(index, last), deadline)
        end
      end
    end

    def perform(request, deadline) = in_turn(deadline) { post_and_wait(request, deadline) }

    # On iWARP a write completes once it has left. A read that follows it is answered once it has arrived.
    def write(request, deadline)
      in_turn(deadline) { [request, *credits&.query].each { |step| post_and_wait(step, deadline) } }
    end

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
      post(probe_request) unless @is_busy || @transport.ended? || @next_probe.left.positive?
    ensure
      @lock.unlock if @lock.owned?
    end

    private

    def credits = @transport.credits
    def probe_request = credits&.query || PROBE

    # A timeout of n is 4.096 us * 2^n.
    def patience
      @patience ||= [PROBE_PATIENCE, PROBE_ATTEMPTS * 4.096e-6 * (2**@transport.qp.query.fetch(:timeout, 0))].max
    end

    def refuse_fragments(message)
      raise ArgumentError, "on iWARP, a message to a program other than clverbs has at most " \
                           "#{Receiver::FRAGMENT} bytes, not #{message.bytesize}"
    end

    def send_fragment(fragment, mark, deadline)
      return post_and_wait(WorkRequest.send(payload(fragment), imm: mark), deadline) unless credits

      deadline.wait("the peer to take a request") { credits.available? || ask_for_credits(deadline) }
      request = WorkRequest.send(payload(fragment + mark.to_i.chr))
      credits.spend
      post_and_wait(request, deadline)
    end

    def payload(bytes) = @buffer.write(bytes).slice(0, bytes.bytesize)

    def ask_for_credits(deadline)
      post_and_wait(credits.query, deadline)
      credits.available? || pause
    end

    def mark(index, last)
      { 0 => Receiver::FIRST, last => Receiver::LAST }.fetch(index, Receiver::MIDDLE) unless last.zero?
    end

    # Yields once other threads, and any request whose wait was given up, are done.
    def in_turn(deadline)
      deadline.wait("another thread's operation") { deadline.endless? ? @lock.lock : @lock.try_lock || pause }
      settle(deadline)
      post_and_wait(probe_request, deadline) if @next_probe.left.zero?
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
      @answer_due = (Deadline.new(patience) if request.equal?(probe_request))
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
