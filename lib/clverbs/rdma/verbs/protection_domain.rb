# frozen_string_literal: true

require_relative "registration"
require_relative "scatter_to_cqe"

module RDMA
  # The queue pairs and the memory that may be used together.
  class ProtectionDomain
    include Resource
    include Registration

    QP_OPTIONS = {
      cq: nil, send_cq: nil, recv_cq: nil, srq: nil, max_send_wr: nil, max_recv_wr: nil, max_send_sge: nil,
      max_recv_sge: nil, max_inline_data: nil, port: nil, gid_index: nil, pkey_index: 0, qkey: 0x11111111
    }.freeze
    MELLANOX = 0x02c9
    private_constant :QP_OPTIONS, :MELLANOX

    # The Context that made it.
    attr_reader :context

    def initialize(context) # :nodoc:
      @context = context
    end

    # A queue pair of type :rc, :uc or :ud, to which receives can be posted. It needs `cq:`, or `send_cq:` and
    # `recv_cq:`, whose sizes its own queues have by default, as far as the device takes them.
    def create_qp(type, **options) = create_qp_for(:any_memory, type, **options)

    # A receive queue for `max_wr` requests, which queue pairs can share.
    def create_srq(max_wr, **options)
      raise UnsupportedError, "this device has no shared receive queues" if device.max_srq_wr.zero?

      max_sge = Check.within(1..device.max_srq_sge, Check.fill(options, max_sge: 1)[:max_sge], :max_sge)
      adopt(native_create_srq(Check.within(1..device.max_srq_wr, max_wr, :max_wr), max_sge), self)
    end

    # The address of a UD queue pair, from its endpoint.
    def create_ah(endpoint, **options)
      options = Check.fill(options, port: nil, **Path::OPTIONS)
      peer = Path.endpoint(endpoint, %i[qp_num])
      path = Attributes.encode_path(Path.new(context.port(options[:port]), peer, options).to_h)
      adopt(native_create_ah(path, peer[:qp_num], peer.fetch(:qkey, QP_OPTIONS[:qkey])), self, peer[:qp_num])
    end

    private

    def device = context.device
    def summary = "on #{device.name}"

    # The gem's own code may promise that only :host_memory will receive, which is quicker.
    def create_qp_for(memory, type, **options)
      transport = Check.known("queue pair type", type, QueuePair::TYPES)
      options = Check.fill(options, QP_OPTIONS)
      queues = %i[send_cq recv_cq].map { |name| completion_queue(options, name) }
      port = context.port(options[:port])
      qp = sized(Sizing.new(device, options, *queues)) do |bounds|
        ScatterToCQE.allowing(memory == :host_memory || device.vendor_id != MELLANOX) do
          native_create_qp(transport, [*queues, options[:srq]], bounds, features(type, port))
        end
      end
      adopt(qp, self, type, port, options.merge(send_cq: queues.first, recv_cq: queues.last))
    end

    def completion_queue(options, name)
      queue = options[name] || options[:cq] or raise ArgumentError, "a queue pair needs cq:, or send_cq: and recv_cq:"
      Check.typed(queue, CompletionQueue)
    end

    def features(type, port)
      [type == :ud ? port.active_mtu : port.max_msg_sz, Limits.atomics?(device), Limits.unsignalled_sends?(device)]
    end

    def sized(sizing)
      yield sizing.bounds
    rescue Error => e
      raise unless e.instance_of?(Error)

      raise Error.new(e.message, sizing.fix)
    end
  end
end
