# frozen_string_literal: true

module RDMA
  # The end of a work request.
  class Completion
    # :success, or a name from `ibv_wc_status` such as :rem_access_err.
    def status = Status.name_of(native_status)

    # What happened to which request, and its likely causes.
    def explanation
      codes = "status #{native_status}#{format(", vendor error 0x%x", vendor_err) unless vendor_err.zero?}"
      "#{opcode} (id #{id}) on queue pair #{qp_num} ended with #{status} (#{codes}): #{Status.meaning(status)}"
    end

    # All its fields, by their names.
    def to_h = { id:, status:, opcode:, byte_len:, imm:, qp_num:, src_qp:, slid:, grh: grh?, vendor_err: }

    def inspect = "#<#{self.class} #{opcode} #{status}, #{byte_len} bytes#{", id #{id}" unless id.zero?}>"
  end
end
