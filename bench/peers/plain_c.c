/* The driver's own speed: the OpenCL calls with nothing around them. See harness/worker.rb for the protocol. */

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <err.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define CHECK(call) check(call, __LINE__)

enum { ITEMS = 1024, STAMP_STRIDE = 1 << 16 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static void check(cl_int status, int line) {
  if (status != CL_SUCCESS) errx(1, "OpenCL error %d at line %d", status, line);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static void open_device(const char *platform_name, size_t index) {
  cl_platform_id platforms[64];
  cl_device_id devices[256];
  cl_uint platform_count, device_count = 0;
  CHECK(clGetPlatformIDs(LENGTH(platforms), platforms, &platform_count));
  for (cl_uint i = 0; i < platform_count && device_count == 0; i++) {
    char name[256];
    CHECK(clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL));
    if (strcmp(name, platform_name) == 0)
      CHECK(clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, LENGTH(devices), devices, &device_count));
  }
  if (index >= device_count) errx(1, "%s has no device %zu", platform_name, index);

  cl_int status;
  device = devices[index];
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  CHECK(status);
  queue = clCreateCommandQueue(context, device, 0, &status);
  CHECK(status);
}

static cl_mem create_buffer(cl_mem_flags flags, size_t bytes) {
  cl_int status;
  cl_mem buffer = clCreateBuffer(context, flags, bytes, NULL, &status);
  CHECK(status);
  return buffer;
}

static cl_kernel build_kernel(const char *folder, const char *name) {
  char path[PATH_MAX], *source = NULL;
  size_t capacity = 0;
  snprintf(path, sizeof path, "%s/%s.cl", folder, name);
  FILE *file = fopen(path, "r");
  if (!file || getdelim(&source, &capacity, '\0', file) < 0) err(1, "%s", path);
  fclose(file);

  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &status);
  CHECK(status);
  free(source);
  CHECK(clBuildProgram(program, 1, &device, "", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, name, &status);
  CHECK(status);
  return kernel;
}

/* Launches */

static cl_kernel saxpy;

static double time_launches(size_t count, bool wait) {
  const float a = 2;
  const size_t items = ITEMS;
  float values[ITEMS], result[ITEMS] = {0};
  for (size_t i = 0; i < ITEMS; i++) values[i] = i % 8;
  cl_mem x = create_buffer(CL_MEM_READ_WRITE, sizeof values);
  cl_mem y = create_buffer(CL_MEM_READ_WRITE, sizeof result);
  CHECK(clEnqueueWriteBuffer(queue, x, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
  CHECK(clEnqueueWriteBuffer(queue, y, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL));

  double start = now();
  for (size_t i = 0; i < count; i++) {
    cl_event event;
    CHECK(clSetKernelArg(saxpy, 0, sizeof a, &a));
    CHECK(clSetKernelArg(saxpy, 1, sizeof x, &x));
    CHECK(clSetKernelArg(saxpy, 2, sizeof y, &y));
    CHECK(clEnqueueNDRangeKernel(queue, saxpy, 1, NULL, &items, NULL, 0, NULL, &event));
    if (wait) CHECK(clWaitForEvents(1, &event));
    CHECK(clReleaseEvent(event));
  }
  CHECK(clFinish(queue));
  double seconds = now() - start;

  CHECK(clEnqueueReadBuffer(queue, y, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL));
  for (size_t i = 0; i < ITEMS; i++)
    if (result[i] != a * values[i] * count) errx(1, "wrong result after %zu launches", count);
  CHECK(clReleaseMemObject(x));
  CHECK(clReleaseMemObject(y));
  return seconds;
}

/* Transfers */

struct round_trip {
  size_t bytes;
  cl_mem buffer;
  unsigned char *source, *target;
  double seconds_up, seconds_down;
};

static void *host_memory(size_t bytes, bool pinned) {
  if (!pinned) {
    void *memory = malloc(bytes);
    if (!memory) err(1, "malloc");
    return memory;
  }
  cl_int status;
  cl_mem buffer = create_buffer(CL_MEM_ALLOC_HOST_PTR, bytes);
  cl_map_flags access = CL_MAP_READ | CL_MAP_WRITE;
  void *memory = clEnqueueMapBuffer(queue, buffer, CL_TRUE, access, 0, bytes, 0, NULL, NULL, &status);
  CHECK(status);
  return memory;
}

/* Memory is kept until the process ends, because its first use pays for page faults. */
static struct round_trip *prepare_round_trip(size_t bytes, bool pinned) {
  static struct round_trip trips[2];
  struct round_trip *trip = &trips[pinned];
  if (trip->bytes != bytes) {
    trip->bytes = bytes;
    trip->buffer = create_buffer(CL_MEM_READ_WRITE, bytes);
    trip->source = host_memory(bytes, pinned);
    trip->target = host_memory(bytes, pinned);
    for (size_t i = 0; i < bytes; i++) trip->source[i] = i % 251;
  }
  /* What an earlier trip left behind must not pass the check. */
  for (size_t i = 0; i < bytes; i += STAMP_STRIDE) trip->source[i]++;
  return trip;
}

static struct round_trip *time_round_trip(size_t bytes, bool pinned) {
  struct round_trip *trip = prepare_round_trip(bytes, pinned);

  double start = now();
  CHECK(clEnqueueWriteBuffer(queue, trip->buffer, CL_TRUE, 0, bytes, trip->source, 0, NULL, NULL));
  CHECK(clFinish(queue));
  double turn = now();
  CHECK(clEnqueueReadBuffer(queue, trip->buffer, CL_TRUE, 0, bytes, trip->target, 0, NULL, NULL));
  trip->seconds_down = now() - turn;
  trip->seconds_up = turn - start;

  if (memcmp(trip->source, trip->target, bytes) != 0) errx(1, "the bytes read differ from those written");
  return trip;
}

/* Requests */

static double sample(const char *name, size_t amount) {
  if (strcmp(name, "launch") == 0) return time_launches(amount, false);
  if (strcmp(name, "launch_and_wait") == 0) return time_launches(amount, true);
  if (strcmp(name, "upload") == 0) return time_round_trip(amount, false)->seconds_up;
  if (strcmp(name, "download") == 0) return time_round_trip(amount, false)->seconds_down;
  if (strcmp(name, "pinned_upload") == 0) return time_round_trip(amount, true)->seconds_up;
  if (strcmp(name, "pinned_download") == 0) return time_round_trip(amount, true)->seconds_down;
  errx(1, "no case is called %s", name);
}

int main(int argc, char **argv) {
  if (argc != 4) errx(2, "arguments: PLATFORM_NAME DEVICE_INDEX KERNEL_FOLDER");
  open_device(argv[1], atoi(argv[2]));
  saxpy = build_kernel(argv[3], "saxpy");

  char name[256];
  CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  setlinebuf(stdout);
  printf("ready\tcc %s\t%s\n", __VERSION__, name);
  for (size_t amount; scanf("%255s %zu", name, &amount) == 2;) printf("%.9f\n", sample(name, amount));
}
