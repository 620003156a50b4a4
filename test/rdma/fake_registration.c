/* A libibverbs that registers anything, and prints how it was asked to. With FAKE_REFUSAL, it gives that errno instead.
 * Built with OLD, it is one from before optional access flags and dma-bufs. */
#include <errno.h>
#include <infiniband/verbs.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#undef ibv_query_port
#undef ibv_reg_mr

static struct ibv_device device, *devices[] = {&device, NULL};
static int is_open;

int ibv_fork_init(void) { return dprintf(1, "fork_init %s\n", is_open ? "late" : "early"), 0; }
struct ibv_device **ibv_get_device_list(int *count) { return *count = 1, devices; }
void ibv_free_device_list(struct ibv_device **list) {}
const char *ibv_get_device_name(struct ibv_device *device) { return "mlx5_0"; }
__be64 ibv_get_device_guid(struct ibv_device *device) { return 1; }

struct ibv_context *ibv_open_device(struct ibv_device *device) {
  struct ibv_context *context = calloc(1, sizeof *context);
  *context = (struct ibv_context){.device = device, .async_fd = eventfd(0, 0)};
  return is_open = 1, context;
}

int ibv_close_device(struct ibv_context *context) { return close(context->async_fd), free(context), 0; }
int ibv_query_device(struct ibv_context *context, struct ibv_device_attr *attr) { return *attr = (struct ibv_device_attr){0}, 0; }
struct ibv_pd *ibv_alloc_pd(struct ibv_context *context) { return calloc(1, sizeof(struct ibv_pd)); }
int ibv_dealloc_pd(struct ibv_pd *pd) { return free(pd), 0; }
int ibv_dereg_mr(struct ibv_mr *mr) { return free(mr), 0; }

static struct ibv_mr *region(void) {
  if (getenv("FAKE_REFUSAL")) return errno = atoi(getenv("FAKE_REFUSAL")), NULL;
  return calloc(1, sizeof(struct ibv_mr));
}

struct ibv_mr *ibv_reg_mr(struct ibv_pd *pd, void *address, size_t size, int access) {
  return dprintf(1, "reg_mr %zu %#x\n", size, access), region();
}

#ifndef OLD
struct ibv_mr *ibv_reg_mr_iova2(struct ibv_pd *pd, void *address, size_t size, uint64_t iova, unsigned access) {
  return dprintf(1, "reg_mr_iova2 %zu %#x, moved by %lu\n", size, access, iova - (uint64_t)address), region();
}

struct ibv_mr *ibv_reg_dmabuf_mr(struct ibv_pd *pd, uint64_t offset, size_t size, uint64_t iova, int descriptor, int access) {
  char path[64], target[256] = "";
  snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
  if (readlink(path, target, sizeof target - 1) < 0 || (iova - offset) % 4096) return errno = EINVAL, NULL;
  return dprintf(1, "reg_dmabuf_mr %zu %#x at %lu of %s\n", size, access, offset, target), region();
}
#endif
