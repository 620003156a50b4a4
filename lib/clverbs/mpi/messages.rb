# frozen_string_literal: true

module Clverbs
  module MPI
    # Messages from one rank to another. Those with the same sender and tag arrive in the order of their sending.
    #
    # A message begins with a *head*. A number or a short String is all in that, so a wait that is interrupted has the
    # whole of it or none. Anything else is announced by its layout, and follows in pieces.
    module Messages
      # Every MPI has twice as many tags. Each message's pieces have one of the others, so that threads' do not mix.
      TAGS = 16_384
      # The bytes that the extension has room for in a head.
      HEAD = 1023
      private_constant :TAGS, :HEAD

      # Sends to the rank `to`. It may wait until that has called #recv, so ranks that send to each other use #sendrecv.
      def send(data, to:, tag: 0)
        return if @channel&.send_short(data, to, tag)

        check_address(to, "to", tag)
        send_in_pieces(Payload.of(data), to, tag) unless send_at_once(data, to, tag)
      end

      # Waits for the next message with this tag from the rank `from`. An array arrives on the `context`.
      def recv(from:, tag: 0, context: nil)
        check_address(from, "from", tag)
        check_context(context)
        return from_self(tag, context) if from == @rank

        head = @channel.receive_head(from, tag)
        head.is_a?(String) ? head : receive_announced(head.first, from, context)
      end

      # Sends to one rank while it receives from another, or the same. Either may be nil, as at the end of a line.
      def sendrecv(data, to:, from:, tag: 0, context: nil)
        { to:, from: }.compact.each { |name, peer| check_address(peer, name, tag) }
        check_context(context)
        context ||= data.context if data.is_a?(OpenCL::NDArray)
        receive = proc { recv(from:, tag:, context:) if from }
        to.nil? || send_at_once(data, to, tag) ? receive.call : while_sending(Payload.of(data), to, tag, &receive)
      end

      # Waits until a message with this tag can be received, and gives the rank that it is from.
      def probe(tag: 0)
        check_address(rank, "rank", tag)
        return probe_self(tag) if alone?

        loop do
          # The extension's wait ends too when another thread sends to this rank.
          seen = @channel.own_messages
          sender = @mailboxes[tag].empty? ? @channel.probe(tag, seen) : rank
          return sender if sender
        end
      end

      private

      # The first test is the whole cost where all is well.
      def check_address(peer, name, tag)
        return if peer.is_a?(Integer) && tag.is_a?(Integer) && peer >= 0 && peer < @size && tag >= 0 && tag < TAGS

        check_rank(peer, name)
        Check.within(0...TAGS, tag, "tag")
      end

      # A message to itself waits in a mailbox, so that one rank can run a script that was written for many.
      def send_at_once(data, to, tag)
        return send_to_self(data, tag) if to == @rank

        @channel.send_short(data, to, tag) || send_as_list(data, to, tag)
      end

      def send_to_self(data, tag)
        @mailboxes[tag] << Payload.of(data).value
        @channel&.count_own_message
        true
      end

      def send_as_list(data, to, tag)
        return false unless data.is_a?(Numeric) || (data.is_a?(String) && data.bytesize < HEAD)

        bytes = List.of([data]).data
        (bytes.bytesize <= HEAD).tap { |fits| @channel.announce(bytes, to, tag) if fits }
      end

      def probe_self(tag)
        sleep 0.001 while @mailboxes[tag].empty? && !Thread.list.one?
        return rank unless @mailboxes[tag].empty?

        raise Error, "no message is waiting, and there is no other rank or thread to send one"
      end

      def from_self(tag, context)
        mailbox = @mailboxes[tag]
        raise Error, "rank #{rank} has sent itself no message with tag #{tag}" if mailbox.empty? && Thread.list.one?

        mailbox.pop.then { |data| context && data.is_a?(OpenCL::NDArray) ? data.to(context) : data }
      end

      # An array is announced only once it is computed, since from then on the receiver cannot give up its wait.
      def send_in_pieces(payload, to, tag)
        payload.data.wait if payload.layout.kind == :array
        body = TAGS + (@last_body = (@last_body + 1) % (TAGS - 1))
        in_step do
          @channel.announce("#{body} #{payload.layout.dump}", to, tag)
          Transfer.new(payload:, sent: Pieces.whole(payload.layout)).run do |source, _|
            @channel.exchange([source, to, body], nil)
          end
        end
      end

      # An announcement of pieces is one line, while a List has its value after that.
      def receive_announced(announcement, from, context)
        return List.values(announcement, [announcement.bytesize]).first if announcement.include?("\n")

        in_step do
          body, text = announcement.split(" ", 2)
          layout = Layout.parse(text)
          Transfer.new(layout:, received: Pieces.whole(layout), context:).run do |_, target|
            @channel.exchange(nil, [target, from, body.to_i])
          end
        end
      end

      # The rest of a message that was cut short could be taken for a later one.
      def in_step
        is_done = false
        yield.tap { is_done = true }
      ensure
        @channel.abandon unless is_done
      end

      def while_sending(payload, to, tag)
        sender = Thread.new do
          Thread.current.report_on_exception = false
          send_in_pieces(payload, to, tag)
        end
        yield.tap { sender.join }
      ensure
        sender&.kill
      end
    end
  end
end
