# frozen_string_literal: true

module RDMA
  # The receiving side of a connection: it keeps receives posted, and joins fragments into messages.
  class Receiver
    # The most that one send carries.
    FRAGMENT = 64 * 1024

    # The immediate data of a long message's fragments. A message in one fragment has none. iWARP has no immediate
    # data, so between two of ours every fragment there ends in a byte that is one of these, or 0.
    FIRST = 1
    MIDDLE = 2
    LAST = 3

    # The bytes that a fragment may take.
    def self.room(transport) = transport.iwarp? ? FRAGMENT + 1 : FRAGMENT

    def initialize(transport, max_message)
      @transport = transport
      @max_message = max_message
      @lock = Mutex.new
      room = Receiver.room(transport)
      memory = transport.reg_mr(Transport::DEPTH * room)
      @slots = Array.new(Transport::DEPTH) { |index| memory.slice(index * room, room) }
      @taken = 0
      @messages = []
      @slots.each_index { |number| offer(number) }
    end

    # Yields whenever a stretch of the wait has passed in silence. An interrupt that was held back while a message was
    # put together arrives before the wait returns, so the message is kept here until then.
    def receive(deadline)
      queue = @transport.qp.recv_cq
      message = nil
      until message
        @transport.wait(queue, deadline, "a message") do |is_ready|
          yield unless is_ready
          @lock.synchronize { gather(queue) }
        end
        message = @messages.shift
      end
      message
    end

    private

    # Receives are numbered, take the slots in turn, and complete in order.
    def slot(number) = @slots[number % @slots.size]

    def offer(number)
      @transport.qp.post_recv(slot(number), id: number)
      @transport.credits&.grant(number + 1)
    end

    # Whether the fragments that have arrived make a whole message.
    def gather(queue)
      while @messages.empty? && (completion = queue.poll(1).first)
        take(completion) if @transport.note(completion)
      end
      !@messages.empty?
    end

    # Nothing holds back a trap's exception, nor Ctrl-C on Ruby 3.1. The count shows that one has cost a fragment.
    def take(completion)
      abandon("a signal cut short the receiving of a message from #{@transport.peer}") unless completion.id == @taken
      join(*fragment_and_mark(completion)) if completion.opcode == :recv
      offer(@taken + @slots.size) unless @transport.ended?
      @taken += 1
    end

    def fragment_and_mark(completion)
      bytes = slot(@taken).read(completion.byte_len)
      @transport.credits ? [bytes.byteslice(0...-1), bytes.getbyte(-1)] : [bytes, completion.imm]
    end

    # A message that its sender gave up part-way is dropped when the next one starts.
    def join(fragment, mark)
      @partial = @partial && [MIDDLE, LAST].include?(mark) ? @partial << fragment : fragment
      refuse_long_message if @partial.bytesize > @max_message
      return if [FIRST, MIDDLE].include?(mark)

      @messages << @partial
      @partial = nil
    end

    def refuse_long_message
      abandon("#{@transport.peer} sent a message of more than #{@max_message} bytes",
              "Raise max_message: if that is expected.")
    end

    def abandon(reason, fix = nil)
      @partial = nil
      @transport.close
      raise Error.new("#{reason}, so the connection was closed", fix)
    end
  end
  private_constant :Receiver
end
