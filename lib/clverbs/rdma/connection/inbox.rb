# frozen_string_literal: true

module RDMA
  # The receiving side of a connection: it keeps receives posted, and joins pieces into messages.
  class Inbox
    # The most that one send carries.
    PIECE = 64 * 1024

    # The immediate data of a long message's pieces. A message in one piece has none.
    FIRST = 1
    MIDDLE = 2
    LAST = 3

    def initialize(link, max_message)
      @link = link
      @max_message = max_message
      @lock = Mutex.new
      memory = link.reg_mr(Link::DEPTH * PIECE)
      @slots = Array.new(Link::DEPTH) { |index| memory.slice(index * PIECE, PIECE) }
      @slots.each_index { |index| offer(index) }
    end

    # Yields whenever a stretch of the wait has passed in silence.
    def receive(deadline)
      queue = @link.qp.recv_cq
      @link.wait(queue, deadline, "a message") do |is_ready|
        yield unless is_ready
        @lock.synchronize { gather(queue) }
      end
    end

    private

    def offer(index) = @link.qp.post_recv(@slots[index], id: index)

    # A whole message, if the pieces that have arrived make one.
    def gather(queue)
      while (completion = queue.poll(1).first)
        next unless @link.note(completion)

        piece = @slots[completion.id].read(completion.byte_len) if completion.opcode == :recv
        offer(completion.id) unless @link.ended?
        message = join(piece, completion.imm) if completion.opcode == :recv
        return message if message
      end
    end

    # A message that its sender gave up part-way is dropped when the next one starts.
    def join(piece, mark)
      @partial = @partial && [MIDDLE, LAST].include?(mark) ? @partial << piece : piece
      refuse_long_message if @partial.bytesize > @max_message
      @partial.tap { @partial = nil } unless [FIRST, MIDDLE].include?(mark)
    end

    def refuse_long_message
      @partial = nil
      @link.close
      raise Error.new("#{@link.peer} sent a message of more than #{@max_message} bytes, so the connection was closed",
                      "Raise max_message: if that is expected.")
    end
  end
  private_constant :Inbox
end
