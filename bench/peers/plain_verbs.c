/* The provider's own speed: the verbs with nothing around them. See harness/worker.rb for the protocol. */

#include <err.h>
#include <infiniband/verbs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define REQUIRE(condition) ((condition) ? (void)0 : errx(1, "%s is false at line %d", #condition, __LINE__))

enum { BYTES = 64, BATCH = 64 };

static struct ibv_cq *cq;
static struct ibv_qp *qp;
static struct ibv_mr *source, *target;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static struct ibv_context *open_device(const char *name) {
  for (struct ibv_device **device = ibv_get_device_list(NULL); device && *device; device++)
    if (strcmp(ibv_get_device_name(*device), name) == 0) return ibv_open_device(*device);
  return NULL;
}

static struct ibv_mr *create_region(struct ibv_pd *pd, int access) {
  struct ibv_mr *region = ibv_reg_mr(pd, aligned_alloc(4096, BATCH * BYTES), BATCH * BYTES, access);
  REQUIRE(region);
  return region;
}

static struct ibv_qp *create_pair(struct ibv_pd *pd) {
  struct ibv_qp_init_attr attr = {
      .qp_type = IBV_QPT_RC, .send_cq = cq, .recv_cq = cq, .cap = {.max_send_wr = BATCH, .max_send_sge = 1}};
  struct ibv_qp *pair = ibv_create_qp(pd, &attr);
  REQUIRE(pair);
  return pair;
}

static void advance(struct ibv_qp *pair, struct ibv_qp_attr attr, enum ibv_qp_state state, int mask) {
  attr.qp_state = state;
  REQUIRE(ibv_modify_qp(pair, &attr, IBV_QP_STATE | mask) == 0);
}

static void connect_pair(struct ibv_qp *pair, const struct ibv_qp *peer, int port, int gid_index) {
  struct ibv_port_attr link;
  REQUIRE(ibv_query_port(pair->context, port, &link) == 0);
  struct ibv_qp_attr attr = {
      .port_num = port,
      .qp_access_flags = IBV_ACCESS_REMOTE_WRITE,
      .path_mtu = link.active_mtu,
      .dest_qp_num = peer->qp_num,
      .timeout = 14,
      .retry_cnt = 7,
      .ah_attr = {.port_num = port,
                  .dlid = link.lid,
                  .is_global = link.link_layer == IBV_LINK_LAYER_ETHERNET,
                  .grh = {.sgid_index = gid_index, .hop_limit = 64}},
  };
  REQUIRE(ibv_query_gid(pair->context, port, gid_index, &attr.ah_attr.grh.dgid) == 0);

  advance(pair, attr, IBV_QPS_INIT, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS);
  advance(pair, attr, IBV_QPS_RTR,
          IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN | IBV_QP_MAX_DEST_RD_ATOMIC |
              IBV_QP_MIN_RNR_TIMER);
  advance(pair, attr, IBV_QPS_RTS,
          IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC);
}

static double time_posts(size_t count, size_t writes) {
  struct ibv_sge slots[BATCH];
  struct ibv_send_wr requests[BATCH], *refused;
  for (size_t i = 0; i < writes; i++) {
    slots[i] = (struct ibv_sge){.addr = (uintptr_t)source->addr + i * BYTES, .length = BYTES, .lkey = source->lkey};
    requests[i] = (struct ibv_send_wr){
        .opcode = IBV_WR_RDMA_WRITE,
        .sg_list = &slots[i],
        .num_sge = 1,
        .wr.rdma = {.remote_addr = (uintptr_t)target->addr + i * BYTES, .rkey = target->rkey},
        .next = i + 1 < writes ? &requests[i + 1] : NULL,
    };
  }
  requests[writes - 1].send_flags = IBV_SEND_SIGNALED;
  for (size_t i = 0; i < writes * BYTES; i++) ((unsigned char *)source->addr)[i] = rand();

  double start = now();
  for (size_t i = 0; i < count; i++) {
    struct ibv_wc completion;
    int polled;
    REQUIRE(ibv_post_send(qp, requests, &refused) == 0);
    while ((polled = ibv_poll_cq(cq, 1, &completion)) == 0) continue;
    REQUIRE(polled == 1 && completion.status == IBV_WC_SUCCESS);
  }
  double seconds = now() - start;

  if (memcmp(source->addr, target->addr, writes * BYTES) != 0) errx(1, "the wrong bytes arrived");
  return seconds;
}

static double sample(const char *name, size_t count) {
  if (strcmp(name, "post_and_poll") == 0 || strcmp(name, "write_and_wait") == 0) return time_posts(count, 1);
  if (strcmp(name, "post_batch") == 0) return time_posts(count, BATCH);
  errx(1, "no case is called %s", name);
}

int main(int argc, char **argv) {
  if (argc != 4) errx(2, "arguments: DEVICE_NAME PORT GID_INDEX");
  struct ibv_context *context;
  struct ibv_pd *pd;
  REQUIRE(context = open_device(argv[1]));
  REQUIRE(pd = ibv_alloc_pd(context));
  REQUIRE(cq = ibv_create_cq(context, BATCH, NULL, NULL, 0));
  source = create_region(pd, IBV_ACCESS_LOCAL_WRITE);
  target = create_region(pd, IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE);
  qp = create_pair(pd);
  struct ibv_qp *peer = create_pair(pd);
  connect_pair(qp, peer, atoi(argv[2]), atoi(argv[3]));
  connect_pair(peer, qp, atoi(argv[2]), atoi(argv[3]));

  setlinebuf(stdout);
  printf("ready\tcc %s\t%s\n", __VERSION__, ibv_get_device_name(context->device));
  char name[256];
  for (size_t count; scanf("%255s %zu", name, &count) == 2;) printf("%.9f\n", sample(name, count));
}
