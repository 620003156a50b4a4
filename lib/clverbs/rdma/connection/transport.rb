# frozen_string_literal: true

module RDMA
  # A connection's queue pair, from the handshake until either end is done with it.
  class Transport
    # How many receives are kept posted.
    DEPTH = 8

    attr_reader :pd, :qp, :addresses

    # Its Credits on iWARP, unless the handshake has shown that the peer is another program.
    attr_reader :credits

    # The `given` options, checked, over those that a client and a listener share and the caller's `own`.
    def self.options(given, **own)
      Check.fill(given, pd: nil, max_message: 64 * 1024 * 1024, **own).tap do |options|
        Check.typed(options[:pd], ProtectionDomain) if options[:pd]
        Check.within(0..(2**62), options[:max_message], :max_message)
      end
    end

    # Takes an id whose address has chosen a port. Without a `pd`, it opens that port's device for itself.
    def initialize(id, pd)
      @id = id
      @addresses = id.addresses
      name, port = id.port
      @pd = pd ? check_device(pd, name) : (@context = RDMA.open(name)).alloc_pd
      send_cq, recv_cq = [2, DEPTH].map { |size| @pd.context.create_cq(size) }
      @qp = @pd.create_qp(:rc, send_cq:, recv_cq:, port:, max_send_wr: 1, max_recv_wr: DEPTH)
      @parts = [@qp, send_cq, recv_cq]
      @credits = Credits.new(self) if iwarp?
    end

    # A region that goes when the transport does.
    def reg_mr(size, **options) = pd.reg_mr(size, **options).tap { |region| @parts << region }

    def iwarp? = pd.context.device.iwarp?
    def connect(deadline) = meet(Handshake.new(@id, qp).connect(deadline, *credits&.private_data))

    def accept(request)
      meet(request.private_data)
      Handshake.new(@id, qp).accept(request, *credits&.private_data)
    end

    # One stretch of the wait for an accepted client to confirm. If it withdraws instead, the transport is closed.
    def await_confirmation(seconds)
      event = @id.next_event(seconds) or return false
      (event.type == :established).tap { |is_confirmed| close unless is_confirmed }
    end

    # Waits until the block, which is to poll `queue`, gives a value. What arrived before the end is still delivered.
    def wait(queue, deadline, what)
      deadline.wait(what) do |seconds|
        ending = @ending
        is_ready = queue.channel.__send__(:ready_queue, ending ? 0 : seconds)
        value = Thread.handle_interrupt(Object => :never) { yield is_ready }
        next value if value || is_ready

        ending ? check_alive : watch
      end
    end

    # Whether the completion is a success. If not, the transport has ended.
    def note(completion)
      return true if completion.success?

      watch
      completion.status == :retry_exc_err ? give_up : finish(completion.explanation)
      false
    end

    def give_up = finish("the peer has stopped answering")
    def ended? = !@ending.nil?

    def check_alive
      raise DisconnectedError, "the connection to #{peer} has ended: #{@ending}" if @ending && qp.capabilities
    end

    def peer = addresses.last.inspect_sockaddr
    def closed? = @id.closed?

    # An iWARP driver does not destroy a queue pair while an id refers to it.
    def close
      @id.disconnect
      [@id, *@parts, *@context].each(&:close)
    end

    private

    def meet(private_data)
      @credits = nil unless credits&.pair(private_data)
    end

    def check_device(pd, name)
      own = pd.context.device.name
      own == name ? pd : raise(ArgumentError, "the protection domain is on #{own}, but the connection on #{name}")
    end

    def watch
      case @id.next_event(0)&.type
      when :disconnected then finish("the peer has closed it, or its process has ended")
      when :device_removal then finish("the device has been removed")
      end
    end

    def finish(reason)
      return if @ending

      @ending = reason
      qp.modify(qp_state: :error)
      @id.disconnect
      nil
    end
  end
  private_constant :Transport
end
