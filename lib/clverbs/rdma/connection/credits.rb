# frozen_string_literal: true

module RDMA
  # Flow control between two of ours on iWARP, where a send that finds no receive ends the connection. Each end counts
  # the receives that it has posted in a byte, which its peer reads when it has used up those that it knows of. A
  # single byte cannot be read half written.
  class Credits
    # The private data of the handshake: who is speaking, and the address and key of its count.
    SIGNATURE = "clverbs1"
    LAYOUT = "a8Q>N"

    # The WorkRequest that reads the peer's count.
    attr_reader :query

    def initialize(transport)
      @granted = transport.reg_mr(1, access: :remote_read)
      # On iWARP the answer to a read arrives as a write.
      @limit = transport.reg_mr(1, access: %i[local_write remote_write]).write(Transport::DEPTH.chr)
      @spent = 0
    end

    # `rkey` would keep the region from the collector, and with it a connection that was never closed.
    def private_data = [SIGNATURE, @granted.address, @granted.__send__(:native_rkey)].pack(LAYOUT)

    # Takes the peer's private data. False if the peer is another program, which keeps no count.
    def pair(private_data)
      signature, address, rkey = private_data.unpack(LAYOUT)
      return false unless signature == SIGNATURE && rkey

      @query = WorkRequest.read(@limit, Remote.new(address:, size: 1, rkey:))
      true
    end

    # Tells the peer that `count` receives have been posted in all.
    def grant(count) = @granted.write([count].pack("C"))

    def available? = @limit.read.ord != @spent
    def spend = @spent = (@spent + 1) % 256
  end
  private_constant :Credits
end
