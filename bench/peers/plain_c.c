/* The driver's own speed: the OpenCL calls with nothing around them. See harness/worker.rb for the protocol. */

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <err.h>
#include <limits.h>
#include <math.h>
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

enum events { NO_EVENTS, DROP_EVENTS, WAIT_FOR_EVENTS };

static double time_launches(size_t count, enum events events) {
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
    CHECK(clEnqueueNDRangeKernel(queue, saxpy, 1, NULL, &items, NULL, 0, NULL, events == NO_EVENTS ? NULL : &event));
    if (events == WAIT_FOR_EVENTS) CHECK(clWaitForEvents(1, &event));
    if (events != NO_EVENTS) CHECK(clReleaseEvent(event));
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

/* Arrays: the inputs and the timing are those of workers/array_cases.rb. */

enum { PERIOD = 127, X = 1, Y = 2, Z = 37, ROW_MAJOR = 101, AS_IT_IS = 111 };
static const double SAMPLE_SECONDS = 0.04;

static float element(size_t step, size_t i) { return ((int)(i * step % PERIOD) - 63) / 64.0f; }

struct operands {
  size_t size;
  cl_mem x, y, z, result;
};

static cl_mem create_vector(size_t step, size_t count) {
  float *values = host_memory(count * sizeof *values, false);
  for (size_t i = 0; i < count; i++) values[i] = element(step, i);
  cl_mem buffer = create_buffer(CL_MEM_READ_WRITE, count * sizeof *values);
  CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, count * sizeof *values, values, 0, NULL, NULL));
  free(values);
  return buffer;
}

static double mean_seconds(void (*enqueue)(const struct operands *), const struct operands *operands) {
  double start = now();
  for (size_t count = 1;; count++) {
    enqueue(operands);
    CHECK(clFinish(queue));
    double elapsed = now() - start;
    if (elapsed >= SAMPLE_SECONDS) return elapsed / count;
  }
}

/* Makes operands of `count` elements, warms up, and returns a result for the caller to check and free. */
static float *prepare(void (*enqueue)(const struct operands *), struct operands *operands, size_t size, size_t count) {
  *operands = (struct operands){size, create_vector(X, count), create_vector(Y, count), create_vector(Z, count),
                                create_vector(Z, count)};
  for (int i = 0; i < 2; i++) mean_seconds(enqueue, operands);
  float *result = host_memory(count * sizeof *result, false);
  CHECK(clEnqueueReadBuffer(queue, operands->result, CL_TRUE, 0, count * sizeof *result, result, 0, NULL, NULL));
  return result;
}

static cl_kernel fused;

static void enqueue_fused(const struct operands *operands) {
  const cl_mem buffers[] = {operands->x, operands->y, operands->z, operands->result};
  const size_t items = operands->size / 4;
  for (cl_uint i = 0; i < LENGTH(buffers); i++) CHECK(clSetKernelArg(fused, i, sizeof *buffers, &buffers[i]));
  CHECK(clEnqueueNDRangeKernel(queue, fused, 1, NULL, &items, NULL, 0, NULL, NULL));
}

static double time_fused(size_t size) {
  static struct operands operands;
  if (operands.size != size) {
    float *result = prepare(enqueue_fused, &operands, size, size);
    for (size_t i = 0; i < size; i++)
      if (result[i] != 2.5f * element(X, i) + element(Y, i) * element(Z, i) - 1) errx(1, "wrong fused result");
    free(result);
  }
  return mean_seconds(enqueue_fused, &operands);
}

/* CLBlastSgemm */
static int (*sgemm)(int, int, int, size_t, size_t, size_t, float, cl_mem, size_t, size_t, cl_mem, size_t, size_t, float,
                    cl_mem, size_t, size_t, cl_command_queue *, cl_event *);

static void enqueue_matmul(const struct operands *operands) {
  const size_t n = operands->size;
  CHECK(sgemm(ROW_MAJOR, AS_IT_IS, AS_IT_IS, n, n, n, 1, operands->x, 0, n, operands->y, 0, n, 0, operands->result, 0, n,
              &queue, NULL));
}

/* NaN without CLBlast. */
static double time_matmul(size_t side) {
  static struct operands operands;
  if (operands.size != side) {
    void *library = dlopen("libclblast.so.1", RTLD_NOW);
    if (!library || !(sgemm = dlsym(library, "CLBlastSgemm"))) return NAN;

    float *result = prepare(enqueue_matmul, &operands, side, side * side);
    for (size_t row = 0; row < side; row++) {
      size_t column = row * 5 % side;
      double exact = 0;
      for (size_t k = 0; k < side; k++) exact += element(X, row * side + k) * element(Y, k * side + column);
      if (result[row * side + column] != exact) errx(1, "wrong matrix product");
    }
    free(result);
  }
  return mean_seconds(enqueue_matmul, &operands);
}

/* Requests */

static double sample(const char *name, size_t amount) {
  if (strcmp(name, "launch") == 0) return time_launches(amount, DROP_EVENTS);
  if (strcmp(name, "launch_without_events") == 0) return time_launches(amount, NO_EVENTS);
  if (strcmp(name, "launch_and_wait") == 0) return time_launches(amount, WAIT_FOR_EVENTS);
  if (strcmp(name, "upload") == 0) return time_round_trip(amount, false)->seconds_up;
  if (strcmp(name, "download") == 0) return time_round_trip(amount, false)->seconds_down;
  if (strcmp(name, "pinned_upload") == 0) return time_round_trip(amount, true)->seconds_up;
  if (strcmp(name, "pinned_download") == 0) return time_round_trip(amount, true)->seconds_down;
  if (strcmp(name, "fused") == 0) return time_fused(amount);
  if (strcmp(name, "matmul") == 0) return time_matmul(amount);
  errx(1, "no case is called %s", name);
}

int main(int argc, char **argv) {
  if (argc != 4) errx(2, "arguments: PLATFORM_NAME DEVICE_INDEX KERNEL_FOLDER");
  open_device(argv[1], atoi(argv[2]));
  saxpy = build_kernel(argv[3], "saxpy");
  fused = build_kernel(argv[3], "fused");

  char name[256];
  CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  setlinebuf(stdout);
  printf("ready\tcc %s\t%s\n", __VERSION__, name);
  for (size_t amount; scanf("%255s %zu", name, &amount) == 2;) {
    double seconds = sample(name, amount);
    if (isnan(seconds)) puts("absent");
    else printf("%.9f\n", seconds);
  }
}
