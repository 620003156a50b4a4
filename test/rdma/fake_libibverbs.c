/* Stands in for libibverbs, to give the answers that need particular hardware or kernels.
 * FAKE_ERRNO makes listing fail; otherwise FAKE_COUNT of the two devices are listed. FAKE_OPEN_ERRNO makes opening the
 * first one fail. FAKE_MODEL names the kind of adapter whose limits they have, from fake_libibverbs/models.c.
 *
 *   mlx5_0  InfiniBand: port 1 is active, port 2 waits for a subnet manager, and port 3 has no cable
 *   mlx5_1  RoCE, with one active port */
#include <endian.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "fake_libibverbs/fake.h"

#undef ibv_query_port

static struct ibv_device devices[] = {{.name = "mlx5_0"}, {.name = "mlx5_1"}};

static int is_infiniband(struct ibv_device *device) { return device == &devices[0]; }

struct ibv_device **ibv_get_device_list(int *count) {
  if (getenv("FAKE_ERRNO")) {
    errno = atoi(getenv("FAKE_ERRNO"));
    return NULL;
  }
  *count = atoi(getenv("FAKE_COUNT"));
  struct ibv_device **list = calloc(*count + 1, sizeof *list);
  for (int i = 0; i < *count; i++) list[i] = &devices[i];
  return list;
}

void ibv_free_device_list(struct ibv_device **list) { free(list); }

const char *ibv_get_device_name(struct ibv_device *device) { return device->name; }

__be64 ibv_get_device_guid(struct ibv_device *device) {
  return htobe64(is_infiniband(device) ? 0x0c42a10300651a2e : 0xf800000000000001);
}

struct ibv_context *ibv_open_device(struct ibv_device *device) {
  if (getenv("FAKE_OPEN_ERRNO") && is_infiniband(device)) {
    errno = atoi(getenv("FAKE_OPEN_ERRNO"));
    return NULL;
  }
  struct ibv_context *context = calloc(1, sizeof *context);
  *context = (struct ibv_context){.device = device, .ops = fake_ops, .async_fd = eventfd(0, 0), .num_comp_vectors = 63};
  return context;
}

int ibv_close_device(struct ibv_context *context) {
  close(context->async_fd);
  free(context);
  return 0;
}

int ibv_query_device(struct ibv_context *context, struct ibv_device_attr *attr) {
  const struct model *model = fake_model();
  *attr = (struct ibv_device_attr){
    .fw_ver = "20.31.1014",
    .node_guid = ibv_get_device_guid(context->device),
    .device_cap_flags = IBV_DEVICE_XRC | 1u << 31,
    .vendor_id = model->vendor_id,
    .max_qp_wr = model->max_qp_wr,
    .max_sge = model->max_sge,
    .max_cqe = model->max_cqe,
    .max_qp_rd_atom = 16,
    .max_qp_init_rd_atom = 16,
    .atomic_cap = model->lacks_atomics ? IBV_ATOMIC_NONE : IBV_ATOMIC_GLOB,
    .phys_port_cnt = is_infiniband(context->device) ? 3 : 1,
  };
  return 0;
}

int ibv_query_port(struct ibv_context *context, uint8_t number, struct _compat_ibv_port_attr *compatible) {
  struct ibv_port_attr *attr = (struct ibv_port_attr *)compatible;
  int infiniband = is_infiniband(context->device);
  attr->state = number == 1 ? IBV_PORT_ACTIVE : number == 2 ? IBV_PORT_INIT : IBV_PORT_DOWN;
  attr->phys_state = number == 3 ? 2 : 5;
  attr->link_layer = infiniband ? IBV_LINK_LAYER_INFINIBAND : IBV_LINK_LAYER_ETHERNET;
  attr->flags = infiniband ? 0 : IBV_QPF_GRH_REQUIRED;
  attr->lid = infiniband ? 17 : 0;
  attr->max_mtu = IBV_MTU_4096;
  attr->active_mtu = IBV_MTU_1024;
  attr->max_msg_sz = 1 << 30;
  attr->active_width = 2;
  attr->active_speed = 64;
  attr->gid_tbl_len = 8;
  return 0;
}
