/* What the parts of the mock share. */
#include <errno.h>
#include <infiniband/verbs.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What sets one kind of adapter apart. */
struct model {
  const char *name;
  uint32_t vendor_id;
  int max_qp_wr, max_sge, max_cqe;
  bool lacks_atomics, lacks_cq_events, lacks_unsignalled_sends;
  /* The bits that ibv_query_qp takes. */
  int query_mask;
  /* The entries that a completion queue is given. */
  int (*size_cq)(int asked);
  /* Turns the sizes that are asked for into those that are given, or else gives an errno value. */
  int (*size_qp)(enum ibv_qp_type type, struct ibv_qp_cap *cap);
};

/* The one that FAKE_MODEL names. */
const struct model *fake_model(void);

struct fake_cq {
  struct ibv_cq cq;
  int count;
  struct ibv_wc entries[];
};

struct fake_receive {
  uint64_t wr_id;
  struct ibv_sge place;
};

struct fake_qp {
  struct ibv_qp qp;
  struct ibv_qp_attr attr;
  bool signals_all;
  uint32_t posted, consumed;
  struct fake_receive receives[];
};

struct fake_qp *fake_find_qp(uint32_t number);

extern const struct ibv_context_ops fake_ops;

/* For what a real adapter would answer with a crash or with silence. */
#define FATAL(message) (fputs("fake libibverbs: " message "\n", stderr), abort())
