/* Stands in for libibverbs, to give the answers that need particular hardware or kernels.
 * FAKE_ERRNO makes listing fail; otherwise FAKE_COUNT of the two devices are listed. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct device {
  const char *name;
  unsigned char guid[8]; /* in network order */
};

static struct device devices[] = {
  {"mlx5_0", {0x0c, 0x42, 0xa1, 0x03, 0x00, 0x65, 0x1a, 0x2e}},
  {"mlx5_1", {0xf8, 0, 0, 0, 0, 0, 0, 0x01}},
};

struct device **ibv_get_device_list(int *count) {
  if (getenv("FAKE_ERRNO")) {
    errno = atoi(getenv("FAKE_ERRNO"));
    return NULL;
  }
  *count = atoi(getenv("FAKE_COUNT"));
  struct device **list = calloc(*count + 1, sizeof *list);
  for (int i = 0; i < *count; i++) list[i] = &devices[i];
  return list;
}

void ibv_free_device_list(struct device **list) { free(list); }

const char *ibv_get_device_name(struct device *device) { return device->name; }

uint64_t ibv_get_device_guid(struct device *device) {
  uint64_t guid;
  memcpy(&guid, device->guid, sizeof guid);
  return guid;
}
