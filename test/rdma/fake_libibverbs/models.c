/* How each provider of rdma-core, with its kernel driver, rounds and refuses. The limits that firmware sets are typical
 * ones. */
#include "fake.h"

static uint32_t power_of_two(uint32_t least) {
  uint32_t power = 1;
  while (power < least) power *= 2;
  return power;
}

static uint32_t larger(uint32_t one, uint32_t other) { return one > other ? one : other; }
static uint32_t multiple_of(uint32_t unit, uint32_t least) { return (least + unit - 1) / unit * unit; }

static int mlx5_size_cq(int asked) { return power_of_two(asked + 1) - 1; }

/* A send queue is a power of two of bytes, 2 MiB at most. A request's size depends on its segments and inline data. */
static int mlx5_size_qp(enum ibv_qp_type type, struct ibv_qp_cap *cap) {
  uint32_t header = type == IBV_QPT_UD ? 64 : 192;
  uint32_t body = larger(16 * cap->max_send_sge, cap->max_inline_data ? 4 + cap->max_inline_data : 0);
  uint32_t request = multiple_of(64, header + body), bytes = power_of_two(cap->max_send_wr * request);
  if (request > 1024 || bytes > 2 << 20) return EINVAL;
  cap->max_send_wr = bytes / request;
  cap->max_recv_wr = power_of_two(cap->max_recv_wr);
  cap->max_inline_data = request - header - 4;
  return 0;
}

static int efa_size_cq(int asked) { return power_of_two(asked); }

/* A receive takes one descriptor for each segment that it might have. */
static int efa_size_qp(enum ibv_qp_type type, struct ibv_qp_cap *cap) {
  if (cap->max_inline_data > 32 || cap->max_recv_wr * cap->max_recv_sge > 32768) return EINVAL;
  if (type != IBV_QPT_UD) return EOPNOTSUPP;
  cap->max_send_wr = power_of_two(larger(cap->max_send_wr, 32));
  cap->max_recv_wr = power_of_two(cap->max_recv_wr * cap->max_recv_sge) / cap->max_recv_sge;
  return 0;
}

static int hns_size_cq(int asked) { return power_of_two(larger(asked, 64)); }

static int hns_size_qp(enum ibv_qp_type type, struct ibv_qp_cap *cap) {
  if (type == IBV_QPT_UC) return EOPNOTSUPP;
  if (!cap->max_send_wr) return EINVAL;
  cap->max_send_wr = power_of_two(larger(cap->max_send_wr, 64));
  cap->max_recv_wr = power_of_two(larger(cap->max_recv_wr, 64));
  if (cap->max_inline_data) cap->max_inline_data = cap->max_inline_data > 32 ? 32 : power_of_two(cap->max_inline_data);
  return 0;
}

/* Of MANA, only the types of its queue pairs and its lack of ibv_query_qp are modelled. */
static int mana_size_cq(int asked) { return asked; }
static int mana_size_qp(enum ibv_qp_type type, struct ibv_qp_cap *cap) { return type == IBV_QPT_RC ? 0 : EOPNOTSUPP; }

#define MLX5                                                                                            \
  .vendor_id = 0x02c9, .max_qp_wr = 32768, .max_sge = 30, .max_cqe = (1 << 22) - 1, .query_mask = ~0, \
  .size_cq = mlx5_size_cq, .size_qp = mlx5_size_qp
#define EFA                                                                                                           \
  .vendor_id = 0x1d0f, .max_qp_wr = 4096, .max_sge = 2, .max_cqe = 32768, .lacks_atomics = true,                    \
  .lacks_unsignalled_sends = true, .size_cq = efa_size_cq, .size_qp = efa_size_qp,                                  \
  .query_mask = IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_QKEY | IBV_QP_SQ_PSN | IBV_QP_CAP

static const struct model models[] = {
  {"mlx5", MLX5},
  {"mlx5_without_atomics", MLX5, .lacks_atomics = true},
  {"efa", EFA},
  {"efa_without_events", EFA, .lacks_cq_events = true},
  {"hns", .vendor_id = 0x19e5, .max_qp_wr = 32768, .max_sge = 32, .max_cqe = 1 << 22, .query_mask = ~0,
   .size_cq = hns_size_cq, .size_qp = hns_size_qp},
  {"mana", .vendor_id = 0x1414, .max_qp_wr = 16384, .max_sge = 15, .max_cqe = 1 << 20, .lacks_atomics = true,
   .size_cq = mana_size_cq, .size_qp = mana_size_qp},
};

const struct model *fake_model(void) {
  const char *name = getenv("FAKE_MODEL") ?: "mlx5";
  for (size_t i = 0; i < sizeof models / sizeof *models; i++)
    if (!strcmp(models[i].name, name)) return &models[i];
  FATAL("FAKE_MODEL names no model");
}
