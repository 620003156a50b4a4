/* Stands in for CUDA's driver where there is no GPU. Its one GPU's memory is the host's, so Soft-RoCE can register it.
 * FAKE_LACKING is the number of an attribute that the GPU is to lack. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { INVALID_VALUE = 1, OUT_OF_MEMORY = 2, INVALID_CONTEXT = 201 };

static __thread int depth;

int cuInit(unsigned flags) { return 0; }
int cuGetErrorString(int status, const char **text) { return *text = status == OUT_OF_MEMORY ? "out of memory" : NULL, 0; }
int cuDeviceGetCount(int *count) { return *count = 1, 0; }
int cuDeviceGet(int *device, int number) { return *device = number, 0; }

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  return *value = !getenv("FAKE_LACKING") || atoi(getenv("FAKE_LACKING")) != attribute, 0;
}

int cuDevicePrimaryCtxRetain(void **context, int device) { return *context = &depth, 0; }
int cuDevicePrimaryCtxRelease_v2(int device) { return 0; }
int cuCtxPushCurrent_v2(void *context) { return depth++, 0; }
int cuCtxPopCurrent_v2(void **context) { return depth--, 0; }

#define IN_CONTEXT(work) return depth == 1 ? (work, 0) : INVALID_CONTEXT

/* As with CUDA, the memory is neither cleared nor at the start of a page. */
int cuMemAlloc_v2(char **address, size_t size) {
  if (size > 1 << 30) return OUT_OF_MEMORY;
  IN_CONTEXT(*address = memset(malloc(size), 0xee, size));
}

int cuMemFree_v2(void *address) { IN_CONTEXT(free(address)); }
int cuPointerSetAttribute(const void *value, int attribute, void *address) { return 0; }
int cuMemsetD8_v2(void *address, unsigned char byte, size_t size) { IN_CONTEXT(memset(address, byte, size)); }
int cuMemcpyHtoD_v2(void *to, const void *from, size_t size) { IN_CONTEXT(memcpy(to, from, size)); }
int cuMemcpyDtoH_v2(void *to, const void *from, size_t size) { IN_CONTEXT(memcpy(to, from, size)); }

int cuMemGetHandleForAddressRange(int *descriptor, size_t address, size_t size, int type, unsigned long long flags) {
  if (type != 1 || address % 4096 || size % 4096) return INVALID_VALUE;
  IN_CONTEXT(*descriptor = memfd_create("dmabuf", MFD_CLOEXEC));
}
