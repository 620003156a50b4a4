# frozen_string_literal: true

module RDMA
  # Brings a queue pair to the states that librdmacm's exchange with the peer settles.
  class Handshake
    # How long making a connection may take.
    SECONDS = 10

    # `depth` limits the reads and atomics that may be under way, and `path` overrides fields of the route's `ah_attr`.
    # Without a `timeout`, the queue pair waits for an acknowledgement as long as the route says.
    def initialize(id, qp, depth: nil, timeout: nil, path: {})
      @id = id
      @qp = qp
      @depth = depth
      @timeout = timeout
      @path = path
    end

    # Yields once the request is on its way, and gives the peer's private data.
    # An iWARP driver makes the queue pair ready by itself.
    def connect(deadline, private_data = "")
      @id.connect(@qp.qp_num, *depths, private_data)
      yield if block_given?
      response = @id.expect(device.iwarp? ? :established : :connect_response, deadline)
      device.iwarp? ? CmId.note_connected(@qp) : confirm(response)
      response.private_data
    end

    def accept(request, private_data = "")
      device.iwarp? ? @qp.modify(**@id.attributes(:rtr)) : advance(*depths(request))
      @id.accept(@qp.qp_num, *depths(request), private_data)
      CmId.note_connected(@qp) if device.iwarp?
    end

    private

    def device = @qp.pd.context.device

    def confirm(response)
      advance(*depths(response))
      @id.establish
    end

    # How many reads and atomics may be under way, inbound and outbound, given what the peer's event allows.
    def depths(event = nil)
      [Limits.inbound_reads(device, @depth, event&.inbound), Limits.outbound_reads(device, @depth, event&.outbound)]
    end

    # The library's own timers would stall a sender for 655 ms each time that the peer is not ready. And
    # Soft-RoCE spends retries on such a peer, so a slow reader is safe only with 7, which it takes to mean no limit.
    def advance(inbound, outbound)
      ours = { max_dest_rd_atomic: inbound, max_rd_atomic: outbound, **Limits::RETRIES, timeout: @timeout,
               retry_cnt: 7 }.compact
      %i[init rtr rts].each do |state|
        attributes = @id.attributes(state)
        attributes[:ah_attr]&.update(@path)
        @qp.modify(**attributes, **ours.slice(*attributes.keys))
      end
    end
  end
  private_constant :Handshake
end
