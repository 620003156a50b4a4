# frozen_string_literal: true

module RDMA
  # Connecting two queue pairs whose owners have exchanged endpoints by some other way.
  class QueuePair
    # What a peer needs to connect to this queue pair: a Hash of Integers and Strings.
    def endpoint(**options)
      gid = Path.gid_of(port, Check.fill(options, gid_index: @gid_index)[:gid_index])
      own = { rc: { rd_atomic: inbound_depth }, uc: {}, ud: { qkey: @qkey } }[type]
      { type: type.to_s, qp_num: native_number, psn: @psn, lid: port.lid, gid: gid.to_s, mtu: port.active_mtu, **own }
    end

    # Makes the queue pair ready to exchange with the one that gave `endpoint`. The options are fields of `ibv_qp_attr`
    # and its path, with `mtu:` in bytes, and all have defaults.
    def connect(endpoint, **options)
      refuse_iwarp if port.device.iwarp?
      peer = Path.endpoint(endpoint, type == :ud ? %i[qp_num] : %i[qp_num psn])
      if peer.fetch(:type, type).to_s != type.to_s
        raise ArgumentError, "a queue pair of type #{type} cannot connect to one of type #{peer[:type]}"
      end

      options = Check.fill(options, **Path::OPTIONS, **Limits::RETRIES,
                                      gid_index: @gid_index, mtu: nil, max_rd_atomic: nil)
      type == :ud ? address_to(peer, options) : join(peer, options)
      self
    end

    private

    def refuse_iwarp
      raise UnsupportedError.new("#{port} is iWARP, whose queue pairs connect only by address",
                                 "Use RDMA.listen and RDMA.connect.")
    end

    def address_to(peer, options)
      native_address_to(pd.create_ah(peer, port: port.number, **options.slice(*Path::OPTIONS.keys)))
    end

    def join(peer, options)
      path = Path.new(port, peer, options)
      mtu = options[:mtu] || [port.active_mtu, *peer[:mtu]].min
      receiving = { qp_state: :rtr, path_mtu: mtu, dest_qp_num: peer[:qp_num], rq_psn: peer[:psn], ah_attr: path.to_h }
      sending = { qp_state: :rts, sq_psn: @psn }
      if type == :rc
        receiving.update(max_dest_rd_atomic: inbound_depth, **options.slice(:min_rnr_timer))
        sending.update(max_rd_atomic: options[:max_rd_atomic] || outbound_depth(peer),
                       **options.slice(:timeout, :retry_cnt, :rnr_retry))
      end
      advance([receiving, sending], "#{path}, with an MTU of #{mtu}")
    end

    def advance(steps, way)
      raise Error.new("the queue pair is in the state #{state}", "Reset it to connect again.") unless state == :init

      begin
        steps.map { |step| Attributes.encode(step) }.each { |step| native_modify(step) }
      rescue Error => e
        raise Error.new("cannot connect #{way}: #{e.message}",
                        "Check that the peer's address can be reached from that GID, and that RoCE has a GRH.")
      end
    end

    def inbound_depth = Limits.inbound_reads(pd.context.device)
    def outbound_depth(peer) = Limits.outbound_reads(pd.context.device, peer.fetch(:rd_atomic, 1))
  end
end
