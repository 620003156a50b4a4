# frozen_string_literal: true

module RDMA
  # `ibv_wc_status` in its order: each status, its meaning, and its likely causes.
  module Status
    TABLE = {
      success: "it succeeded",
      loc_len_err: "local length error: the message was longer than the receive buffer, or than the port allows",
      loc_qp_op_err: "local queue pair error: the request is not one that this queue pair was made for. " \
                     "On Soft-RoCE, also a message that was longer than the receive buffer",
      loc_eec_op_err: "local end-to-end context error",
      loc_prot_err: "local protection error: the memory is not registered for this use",
      wr_flush_err: "flushed: the queue pair is in the error state, after an earlier failure at either end or a " \
                    "disconnection. Look at the first failed completion, and at the asynchronous events",
      mw_bind_err: "memory window bind error",
      bad_resp_err: "bad response: the peer's adapter answered with the wrong operation",
      loc_access_err: "local access error: a write with immediate data arrived for memory that does not allow it",
      rem_inv_req_err: "invalid request: the message was longer than the peer's receive buffer, the two MTUs " \
                       "differ, or the peer's queue pair does not allow this operation or so many at once",
      rem_access_err: "remote access error: the rkey is wrong or its region has been closed, the range lies " \
                      "outside it, or it lacks :remote_write, :remote_read or :remote_atomic access",
      rem_op_err: "remote operation error: the peer's receive request failed, or its adapter did",
      retry_exc_err: "retries exceeded: the peer does not answer. It has died or not connected yet, its queue pair " \
                     "has failed, or the two ends disagree on GID, LID, MTU, PSN or queue pair number. On " \
                     "Soft-RoCE, also a peer that is slow to post a receive",
      rnr_retry_exc_err: "receiver not ready: the peer has posted no receive, and rnr_retry has run out",
      loc_rdd_viol_err: "local reliable datagram domain violation",
      rem_inv_rd_req_err: "invalid reliable datagram request",
      rem_abort_err: "the peer aborted the operation",
      inv_eecn_err: "invalid end-to-end context number",
      inv_eec_state_err: "invalid end-to-end context state",
      fatal_err: "fatal error: the adapter has failed; see the kernel's log",
      resp_timeout_err: "the response timed out",
      general_err: "the adapter gives no reason; see the vendor's code and the kernel's log"
    }.freeze
    NAMES = TABLE.keys.freeze

    def self.name_of(code) = NAMES.fetch(code) { :"status_#{code}" }
    def self.meaning(name) = TABLE.fetch(name) { TABLE[:general_err] }
  end
  private_constant :Status
end
