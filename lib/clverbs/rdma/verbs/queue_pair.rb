# frozen_string_literal: true

module RDMA
  # A send queue and a receive queue.
  #
  # A request's `local` memory is a Slice, an Array of them, or nil for no bytes. Its completion gives back its `id:`,
  # and with `signaled: false` it has none unless it fails. A full queue raises QueueFullError.
  class QueuePair
    include Resource

    # Reliable connected, unreliable connected and unreliable datagram.
    TYPES = %i[rc uc ud].freeze
    # Each region says for itself what a peer may do, so the queue pair allows all that its type can.
    ACCESS = { rc: %i[remote_write remote_read remote_atomic], uc: %i[remote_write] }.freeze
    private_constant :ACCESS

    # The ProtectionDomain that made it.
    attr_reader :pd

    # One of TYPES.
    attr_reader :type

    # Its number on the device.
    attr_reader :qp_num

    # The CompletionQueue of all its requests but receives.
    attr_reader :send_cq

    # The CompletionQueue of its receives.
    attr_reader :recv_cq

    # The SharedReceiveQueue that it receives through, or nil.
    attr_reader :srq

    # The Port as it was when the queue pair was made.
    attr_reader :port

    def initialize(pd, type, port, options) # :nodoc:
      @pd = pd
      @type = type
      @port = port
      @qp_num = native_number
      @psn = Random.urandom(4).unpack1("L") >> 8
      @send_cq, @recv_cq, @srq, @gid_index, @pkey_index, @qkey =
        options.values_at(:send_cq, :recv_cq, :srq, :gid_index, :pkey_index, :qkey)
      port.gid(@gid_index) if @gid_index
      enter_init
    end

    # What the device gave. That is at least what was asked for, but some devices lower `max_inline_data`.
    def capabilities = Sizing::NAMES.zip(native_capabilities).to_h

    # Its state now: :reset, :init, :rtr, :rts, :sqd, :sqe or :error.
    def state = query[:qp_state]

    # The fields of `ibv_qp_attr` that the driver tells.
    def query = Attributes.decode(native_query)

    # Changes the fields of `ibv_qp_attr` that are given. A device without atomics is not asked for :remote_atomic.
    def modify(**attributes)
      names = native_attribute_names
      attributes.each_key { |name| Check.known("attribute", name, names) }
      native_modify(Attributes.encode(within_device(attributes)))
      self
    rescue Error => e
      raise unless e.instance_of?(Error)

      raise Error.new("#{e.message}, in the state #{state}, for #{attributes}",
                      "ibv_modify_qp(3) lists the attributes that each change of state needs.")
    end

    # Drops all requests, with no completions for them, and makes the queue pair ready to connect again.
    def reset
      modify(qp_state: :reset)
      native_address_to(nil)
      enter_init
    end

    private

    def enter_init
      init = { qp_state: :init, port_num: port.number, pkey_index: @pkey_index }
      return modify(**init, qp_access_flags: ACCESS[type]) unless type == :ud

      modify(**init, qkey: @qkey).modify(qp_state: :rtr).modify(qp_state: :rts, sq_psn: @psn)
    end

    # ConnectX refuses the state :rtr if a function without atomics is to allow them, and librdmacm always asks.
    def within_device(attributes)
      return attributes if !attributes.key?(:qp_access_flags) || Limits.atomics?(pd.context.device)

      attributes.merge(qp_access_flags: Array(attributes[:qp_access_flags]) - [:remote_atomic])
    end

    def summary = "#{type} #{qp_num} #{state}"
  end
end
