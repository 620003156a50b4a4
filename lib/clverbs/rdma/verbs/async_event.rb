# frozen_string_literal: true

module RDMA
  # Something that a device reports outside any completion.
  class AsyncEvent
    # In the order of `ibv_event_type`.
    TYPES = %i[
      cq_err qp_fatal qp_req_err qp_access_err comm_est sq_drained path_mig path_mig_err device_fatal port_active
      port_err lid_change pkey_change sm_change srq_err srq_limit_reached qp_last_wqe_reached client_reregister
      gid_change wq_fatal
    ].freeze

    # One of TYPES, such as :qp_access_err.
    attr_reader :type

    # The number of the port that it concerns, or nil.
    attr_reader :port

    # The number of the queue pair that it concerns, or nil.
    attr_reader :qp_num

    def initialize(code, port, qp_num) # :nodoc:
      @type = TYPES.fetch(code) { :"event_#{code}" }
      @port = port
      @qp_num = qp_num
    end

    # Its type, port and qp_num.
    def to_h = { type:, port:, qp_num: }

    def inspect = "#<#{self.class} #{type}#{" on port #{port}" if port}#{" on queue pair #{qp_num}" if qp_num}>"
  end
end
