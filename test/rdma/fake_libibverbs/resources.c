/* Making, changing and destroying what a context has. There are no shared receive queues. */
#include <sys/eventfd.h>
#include <unistd.h>

#include "fake.h"

#undef ibv_reg_mr

#define MAX_QPS 256

static struct fake_qp *qps[MAX_QPS];
static uint32_t last_qp_num;

static void *refuse(int cause) {
  errno = cause;
  return NULL;
}

static int release(void *resource) {
  free(resource);
  return 0;
}

struct ibv_pd *ibv_alloc_pd(struct ibv_context *context) {
  if (getenv("FAKE_CRASH")) FATAL("a crash was asked for");
  struct ibv_pd *pd = calloc(1, sizeof *pd);
  pd->context = context;
  return pd;
}

int ibv_dealloc_pd(struct ibv_pd *pd) { return release(pd); }

struct ibv_mr *ibv_reg_mr_iova2(struct ibv_pd *pd, void *address, size_t length, uint64_t iova, unsigned access) {
  struct ibv_mr *mr = malloc(sizeof *mr);
  *mr = (struct ibv_mr){.context = pd->context, .pd = pd, .addr = address, .length = length, .lkey = 1, .rkey = 2};
  return mr;
}

struct ibv_mr *ibv_reg_mr(struct ibv_pd *pd, void *address, size_t length, int access) {
  return ibv_reg_mr_iova2(pd, address, length, (uintptr_t)address, access);
}

int ibv_dereg_mr(struct ibv_mr *mr) { return release(mr); }

struct ibv_ah *ibv_create_ah(struct ibv_pd *pd, struct ibv_ah_attr *attr) { return calloc(1, sizeof(struct ibv_ah)); }
int ibv_destroy_ah(struct ibv_ah *ah) { return release(ah); }

struct ibv_comp_channel *ibv_create_comp_channel(struct ibv_context *context) {
  struct ibv_comp_channel *channel = malloc(sizeof *channel);
  *channel = (struct ibv_comp_channel){.context = context, .fd = eventfd(0, 0)};
  return channel;
}

int ibv_destroy_comp_channel(struct ibv_comp_channel *channel) {
  close(channel->fd);
  return release(channel);
}

/* A request completes as it is posted, so no event is ever raised. */
int ibv_get_cq_event(struct ibv_comp_channel *channel, struct ibv_cq **cq, void **cq_context) { return -1; }
int ibv_get_async_event(struct ibv_context *context, struct ibv_async_event *event) { return -1; }

struct ibv_cq *ibv_create_cq(struct ibv_context *context, int asked, void *cq_context, struct ibv_comp_channel *channel,
                             int vector) {
  const struct model *model = fake_model();
  if (channel && model->lacks_cq_events) return refuse(EOPNOTSUPP);
  if (asked < 1 || asked > model->max_cqe) return refuse(EINVAL);
  int size = model->size_cq(asked);
  struct fake_cq *cq = calloc(1, sizeof *cq + size * sizeof *cq->entries);
  cq->cq = (struct ibv_cq){.context = context, .channel = channel, .cq_context = cq_context, .cqe = size};
  return &cq->cq;
}

int ibv_destroy_cq(struct ibv_cq *cq) { return release(cq); }

struct fake_qp *fake_find_qp(uint32_t number) { return number < MAX_QPS ? qps[number] : NULL; }

struct ibv_qp *ibv_create_qp(struct ibv_pd *pd, struct ibv_qp_init_attr *init) {
  const struct model *model = fake_model();
  struct ibv_qp_cap cap = init->cap;
  if (cap.max_send_wr > model->max_qp_wr || cap.max_recv_wr > model->max_qp_wr) return refuse(EINVAL);
  if (cap.max_send_sge > model->max_sge || cap.max_recv_sge > model->max_sge) return refuse(EINVAL);
  int cause = model->size_qp(init->qp_type, &cap);
  if (cause) return refuse(cause);
  if (last_qp_num + 1 == MAX_QPS) return refuse(ENOMEM);
  struct fake_qp *qp = qps[++last_qp_num] = calloc(1, sizeof *qp + cap.max_recv_wr * sizeof *qp->receives);
  qp->qp = (struct ibv_qp){.context = pd->context, .pd = pd, .send_cq = init->send_cq, .recv_cq = init->recv_cq,
                           .qp_num = last_qp_num, .qp_type = init->qp_type};
  qp->attr.cap = init->cap = cap;
  qp->signals_all = init->sq_sig_all;
  if (getenv("FAKE_GPU_MEMORY") && strcmp(getenv("MLX5_SCATTER_TO_CQE") ?: "1", "0"))
    FATAL("the host would copy small messages into a GPU's memory");
  return &qp->qp;
}

int ibv_destroy_qp(struct ibv_qp *qp) {
  qps[qp->qp_num] = NULL;
  return release(qp);
}

int ibv_modify_qp(struct ibv_qp *qp, struct ibv_qp_attr *attr, int mask) {
  struct fake_qp *own = (struct fake_qp *)qp;
  bool allows_atomics = own->attr.qp_access_flags & IBV_ACCESS_REMOTE_ATOMIC;
  if (mask & IBV_QP_MAX_DEST_RD_ATOMIC && attr->max_dest_rd_atomic && allows_atomics && fake_model()->lacks_atomics)
    return EOPNOTSUPP;
  if (mask & IBV_QP_ACCESS_FLAGS) own->attr.qp_access_flags = attr->qp_access_flags;
  if (mask & IBV_QP_DEST_QPN) own->attr.dest_qp_num = attr->dest_qp_num;
  if (mask & IBV_QP_QKEY) own->attr.qkey = attr->qkey;
  if (mask & IBV_QP_STATE) own->attr.qp_state = qp->state = attr->qp_state;
  if (qp->state == IBV_QPS_RESET) own->consumed = own->posted;
  return 0;
}

int ibv_query_qp(struct ibv_qp *qp, struct ibv_qp_attr *attr, int mask, struct ibv_qp_init_attr *init) {
  if (mask & ~fake_model()->query_mask) return EOPNOTSUPP;
  *attr = ((struct fake_qp *)qp)->attr;
  return 0;
}
