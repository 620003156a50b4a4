# frozen_string_literal: true

module RDMA
  # The sizes to ask a device for when a queue pair is made. Those that the caller chose are fixed, and the defaults
  # come down until the device takes them.
  class Sizing
    # In the order of `ibv_qp_cap`.
    NAMES = %i[max_send_wr max_recv_wr max_send_sge max_recv_sge max_inline_data].freeze
    USUAL_SGE = 4
    USUAL_INLINE = 64

    def initialize(device, options, send_cq, recv_cq)
      @chosen = options.slice(*NAMES).compact
      usual = [send_cq.size, recv_cq.size, USUAL_SGE, USUAL_SGE, USUAL_INLINE]
      limits = [device.max_qp_wr, device.max_qp_wr, device.max_sge, device.max_sge, 0xffff]
      @most = NAMES.zip(usual, limits).to_h do |name, size, limit|
        [name, Check.within(0..limit, @chosen.fetch(name, [size, limit].min), name)]
      end
    end

    # What to ask for first, and the least that will do.
    def bounds = [@most, @most.merge({ max_send_wr: 1, max_recv_wr: 1, max_inline_data: 0 }, @chosen)].map(&:values)

    # What to try if the device takes none of them.
    def fix
      return if @chosen.empty?

      "Ask for less than #{@chosen.map { |name, size| "#{name}: #{size}" }.join(", ")}. " \
        "A device's own maximum may hold only for the smallest requests."
    end
  end
  private_constant :Sizing
end
