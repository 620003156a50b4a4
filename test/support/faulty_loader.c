/* An OpenCL loader with one fault, for LIBOPENCL_SO. Whatever is not defined here resolves to the real loader, which
 * this library is linked to. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum { DEVICE_NOT_FOUND = -1, MEM_OBJECT_ALLOCATION_FAILURE = -4 };

#ifdef NO_DEVICES
int clGetDeviceIDs(void *platform, uint64_t type, uint32_t room, void *devices, uint32_t *count) {
  if (count) *count = 0;
  return DEVICE_NOT_FOUND;
}
#endif

#ifdef MAX_BUFFERS
int clSetMemObjectDestructorCallback(void *buffer, void (*callback)(void *, void *), void *data);

static atomic_int live_buffers;

static void destroyed(void *buffer, void *data) { live_buffers--; }

void *clCreateBuffer(void *context, uint64_t flags, size_t size, void *host, int *error) {
  if (live_buffers >= MAX_BUFFERS) {
    *error = MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
  }
  __typeof__(clCreateBuffer) *real = dlsym(RTLD_NEXT, "clCreateBuffer");
  void *buffer = real(context, flags, size, host, error);
  if (buffer) {
    live_buffers++;
    clSetMemObjectDestructorCallback(buffer, destroyed, NULL);
  }
  return buffer;
}
#endif
