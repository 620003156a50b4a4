/* Sends, writes and reads of one segment, between the queue pairs of one process. Each is done as it is posted. */
#include <pthread.h>

#include "fake.h"

static pthread_mutex_t completions = PTHREAD_MUTEX_INITIALIZER;

static void complete(struct ibv_cq *cq, struct ibv_wc completion) {
  struct fake_cq *own = (struct fake_cq *)cq;
  pthread_mutex_lock(&completions);
  if (own->count == cq->cqe) FATAL("a completion queue has overflowed");
  own->entries[own->count++] = completion;
  pthread_mutex_unlock(&completions);
}

/* EFA promises no order, so its latest completion comes first. */
static int poll_cq(struct ibv_cq *cq, int most, struct ibv_wc *polled) {
  struct fake_cq *own = (struct fake_cq *)cq;
  int count = 0;
  pthread_mutex_lock(&completions);
  for (; count < most && own->count; count++) {
    int index = fake_model()->lacks_unsignalled_sends ? own->count - 1 : 0;
    polled[count] = own->entries[index];
    memmove(&own->entries[index], &own->entries[index + 1], (--own->count - index) * sizeof *polled);
  }
  pthread_mutex_unlock(&completions);
  return count;
}

static int req_notify_cq(struct ibv_cq *cq, int solicited_only) {
  if (!cq->channel) FATAL("a completion queue without a channel was armed");
  return 0;
}

static struct ibv_sge segment(struct ibv_sge *list, int count) {
  if (count > 1) FATAL("a request has several segments");
  return count ? *list : (struct ibv_sge){0};
}

static int post_recv(struct ibv_qp *qp, struct ibv_recv_wr *wr, struct ibv_recv_wr **refused) {
  struct fake_qp *own = (struct fake_qp *)qp;
  uint32_t depth = own->attr.cap.max_recv_wr;
  for (; (*refused = wr); wr = wr->next) {
    if (own->posted - own->consumed == depth) return ENOMEM;
    own->receives[own->posted++ % depth] = (struct fake_receive){wr->wr_id, segment(wr->sg_list, wr->num_sge)};
  }
  return 0;
}

/* A message that finds no receive is dropped. */
static void deliver(struct fake_qp *sender, struct ibv_send_wr *wr, struct ibv_sge message) {
  bool is_datagram = sender->qp.qp_type == IBV_QPT_UD;
  struct fake_qp *peer = fake_find_qp(is_datagram ? wr->wr.ud.remote_qpn : sender->attr.dest_qp_num);
  if (!peer || peer->posted == peer->consumed || (is_datagram && wr->wr.ud.remote_qkey != peer->attr.qkey)) return;
  struct fake_receive receive = peer->receives[peer->consumed++ % peer->attr.cap.max_recv_wr];
  uint32_t header = is_datagram ? sizeof(struct ibv_grh) : 0;
  bool fits = header + message.length <= receive.place.length;
  if (fits && message.length) memcpy((char *)receive.place.addr + header, (void *)message.addr, message.length);
  complete(peer->qp.recv_cq, (struct ibv_wc){.wr_id = receive.wr_id, .status = fits ? 0 : IBV_WC_LOC_LEN_ERR,
                                             .opcode = IBV_WC_RECV, .byte_len = header + message.length,
                                             .qp_num = peer->qp.qp_num, .src_qp = sender->qp.qp_num});
}

static int post_send(struct ibv_qp *qp, struct ibv_send_wr *wr, struct ibv_send_wr **refused) {
  struct fake_qp *own = (struct fake_qp *)qp;
  for (; (*refused = wr); wr = wr->next) {
    struct ibv_sge local = segment(wr->sg_list, wr->num_sge);
    bool is_signalled = own->signals_all || wr->send_flags & IBV_SEND_SIGNALED;
    if (!is_signalled && fake_model()->lacks_unsignalled_sends) return EINVAL;
    if (wr->send_flags & IBV_SEND_INLINE && local.length > own->attr.cap.max_inline_data) return EINVAL;
    switch (wr->opcode) {
      case IBV_WR_SEND: deliver(own, wr, local); break;
      case IBV_WR_RDMA_WRITE: memcpy((void *)wr->wr.rdma.remote_addr, (void *)local.addr, local.length); break;
      case IBV_WR_RDMA_READ: memcpy((void *)local.addr, (void *)wr->wr.rdma.remote_addr, local.length); break;
      default: FATAL("a request has an opcode that is not modelled");
    }
    if (is_signalled) complete(qp->send_cq, (struct ibv_wc){.wr_id = wr->wr_id, .qp_num = qp->qp_num});
  }
  return 0;
}

const struct ibv_context_ops fake_ops = {
  .poll_cq = poll_cq, .req_notify_cq = req_notify_cq, .post_send = post_send, .post_recv = post_recv};
