# frozen_string_literal: true

module RDMA
  module Perftest
    # The control connection, as a stream of bytes that is read with a limit on size and time. A subclass has `write`,
    # `close`, the form of a key, and `receive(seconds)`, which gives some bytes, or nil, or raises a PeerClosed.
    class Channel
      # No more is taken from a peer that runs ahead of the protocol.
      BACKLOG = 512
      # Seconds between a client's attempts.
      PAUSE = 0.05

      # Yields a Deadline until the block no longer raises `refusal`, since the server may not have started yet.
      def self.insisting(refusal, host, settings)
        deadline = Deadline.new(settings.timeout)
        begin
          yield deadline
        rescue refusal
          sleep PAUSE
          retry if deadline.left > PAUSE
          raise Error.new("nothing listens on #{host} port #{settings.port}: tried for #{settings.timeout} s",
                          "Start the server first, with the same port, and with rdma_cm at both ends or neither.")
        end
      end

      # The form of a key can depend on it.
      attr_writer :peer_version

      def initialize(name, timeout)
        @name = name
        @timeout = timeout
        @unread = String.new
      end

      def read(size, what)
        Deadline.new(@timeout).poll { |seconds| @unread.bytesize >= size || !fill(seconds) }
        @unread.bytesize >= size ? @unread.slice!(0, size) : fall_short(size, what)
      end

      # Whether the peer has spoken or left, or does within `seconds`.
      def wait_readable(seconds) = !@unread.empty? || !fill(seconds) || !@unread.empty?

      def poll_closed = !fill(0)
      def to_s = @name

      private

      # False once the peer has left.
      def fill(seconds)
        @unread << (receive(seconds) || "") unless @ending || @unread.bytesize >= BACKLOG
        !@ending
      rescue PeerClosed => e
        @ending = e.message
        false
      end

      def fall_short(size, what)
        part = @unread.empty? ? what : "more than #{@unread.bytesize} of the #{size} bytes of #{what}"
        hint = "See the peer's output. Both ends must run the same test with the same options."
        raise PeerClosed.new("the peer at #{self} left without sending #{part} (#{@ending})", hint) if @ending

        raise Error.new("the peer at #{self} has not sent #{part} in #{@timeout} s", hint)
      end
    end
    private_constant :Channel
  end
end
