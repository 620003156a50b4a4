/* The OpenCL calls, and the table through which the loader reaches them. */
#include "driver.h"

#define NOTE(...) note(__func__ + strlen("my_"), __VA_ARGS__)
#define ANSWER size_t room, void *value, size_t *size
#define EVENTS cl_uint waits, object **wait_list, object **event

cl_icd_dispatch dispatch;
static object platform = {&dispatch, 1}, device = {&dispatch, 1};

#define INFO(call) \
  static cl_int my_##call(object *self, cl_uint name, ANSWER) { \
    return scripted_number(#call) ?: recall(self, name, room, value, size); \
  }
#define DEVICE_INFO(call) \
  static cl_int my_##call(object *self, object *device, cl_uint name, ANSWER) { \
    return scripted_number(#call) ?: recall(self, name, room, value, size); \
  }
#define RETAIN_AND_RELEASE(kind) \
  static cl_int my_clRetain##kind(object *self) { return NOTE("n", self) ?: retain(self); } \
  static cl_int my_clRelease##kind(object *self) { return NOTE("n", self) ?: release(self); }
#define DESTRUCTOR_CALLBACK(call) \
  static cl_int my_##call(object *self, void (*destructor_callback)(object *, void *), void *data) { \
    cl_int code = NOTE("n", self); \
    if (!code) self->destructor_callback = destructor_callback, self->destructor_callback_data = data; \
    return code; \
  }

INFO(clGetPlatformInfo) INFO(clGetDeviceInfo) INFO(clGetContextInfo) INFO(clGetCommandQueueInfo)
INFO(clGetMemObjectInfo) INFO(clGetImageInfo) INFO(clGetPipeInfo) INFO(clGetSamplerInfo) INFO(clGetProgramInfo)
INFO(clGetKernelInfo) INFO(clGetEventInfo)
DEVICE_INFO(clGetProgramBuildInfo) DEVICE_INFO(clGetKernelWorkGroupInfo)
RETAIN_AND_RELEASE(Device) RETAIN_AND_RELEASE(DeviceEXT) RETAIN_AND_RELEASE(Context) RETAIN_AND_RELEASE(CommandQueue)
RETAIN_AND_RELEASE(MemObject) RETAIN_AND_RELEASE(Sampler) RETAIN_AND_RELEASE(Program) RETAIN_AND_RELEASE(Kernel)
RETAIN_AND_RELEASE(Event)
DESTRUCTOR_CALLBACK(clSetMemObjectDestructorCallback) DESTRUCTOR_CALLBACK(clSetProgramReleaseCallback)
DESTRUCTOR_CALLBACK(clSetContextDestructorCallback)

/* The length of a list of name and value pairs, with its terminator. */
static size_t pairs_length(const cl_ulong *list) {
  size_t length = 0;
  while (list && list[length]) length += 2;
  return list ? length + 1 : 0;
}

/* Devices and contexts */

static cl_int my_clGetDeviceIDs(object *platform, cl_device_type type, cl_uint room, object **ids, cl_uint *count) {
  cl_int code = scripted_number("clGetDeviceIDs");
  if (!code && !(type & (CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_DEFAULT))) code = CL_DEVICE_NOT_FOUND;
  if (count) *count = !code;
  if (ids && !code) *ids = &device;
  return code;
}

/* Whatever the scheme, there are two parts. */
static cl_int my_clCreateSubDevicesEXT(object *whole, const cl_long *scheme, cl_uint room, object **ids, cl_uint *count) {
  size_t length = 2;
  if (scheme[0] == CL_DEVICE_PARTITION_BY_COUNTS_EXT) while (scheme[length - 1] != 0) length++;
  if (scheme[0] == CL_DEVICE_PARTITION_BY_NAMES_EXT) while (scheme[length - 1] != -1) length++;
  cl_int code = NOTE("nl", whole, scheme, ++length);
  if (count) *count = 2;
  for (cl_uint i = 0; !code && ids && i < room; i++) {
    ids[i] = create(whole, code, NULL);
    REMEMBER(ids[i], CL_DEVICE_PARENT_DEVICE_EXT, object *, whole);
    remember(ids[i], CL_DEVICE_PARTITION_STYLE_EXT, scheme, length * sizeof *scheme);
  }
  return code;
}

static cl_int my_clGetDeviceAndHostTimer(object *device, cl_ulong *on_device, cl_ulong *on_host) {
  *on_device = 0x8000000000000001, *on_host = 0x8000000000000002;
  return NOTE("n", device);
}

static cl_int my_clGetHostTimer(object *device, cl_ulong *on_host) {
  *on_host = 0x8000000000000003;
  return NOTE("n", device);
}

static object *my_clCreateContext(const cl_ulong *properties, cl_uint count, object **devices, void *notify, void *data,
                                  cl_int *error) {
  object *self = create(devices[0], NOTE("l", devices, (size_t)count), error);
  remember(self, CL_CONTEXT_PROPERTIES, properties, pairs_length(properties) * sizeof *properties);
  remember(self, CL_CONTEXT_DEVICES, devices, count * sizeof *devices);
  REMEMBER(self, CL_CONTEXT_NUM_DEVICES, cl_uint, count);
  remember(self, CL_PROGRAM_DEVICES, devices, count * sizeof *devices);
  REMEMBER(self, CL_QUEUE_DEVICE_DEFAULT, object *, NULL);
  return self;
}

static object *my_clCreateContextFromType(const cl_ulong *properties, cl_device_type type, void *notify, void *data,
                                          cl_int *error) {
  object *found;
  *error = NOTE("ln", properties, pairs_length(properties), type) ?: my_clGetDeviceIDs(&platform, type, 1, &found, NULL);
  return *error ? NULL : my_clCreateContext(properties, 1, &found, notify, data, error);
}

/* Queues */

static object *my_clCreateCommandQueue(object *context, object *device, cl_ulong bits, cl_int *error) {
  object *self = create(context, NOTE("nnn", context, device, bits), error);
  REMEMBER(self, CL_QUEUE_PROPERTIES, cl_ulong, bits);
  return self;
}

static object *my_clCreateCommandQueueWithProperties(object *context, object *device, const cl_ulong *list,
                                                     cl_int *error) {
  object *self = create(context, NOTE("nnl", context, device, list, pairs_length(list)), error);
  REMEMBER(self, CL_QUEUE_PROPERTIES, cl_ulong, 0);
  remember(self, CL_QUEUE_PROPERTIES_ARRAY, list, pairs_length(list) * sizeof *list);
  for (; self && list && list[0]; list += 2) {
    if (list[0] != CL_QUEUE_PROPERTIES) {
      REMEMBER(self, list[0], cl_uint, list[1]);
      continue;
    }
    REMEMBER(self, CL_QUEUE_PROPERTIES, cl_ulong, list[1]);
    if (list[1] & CL_QUEUE_ON_DEVICE_DEFAULT) REMEMBER(context, CL_QUEUE_DEVICE_DEFAULT, object *, self);
  }
  return self;
}

static cl_int my_clSetDefaultDeviceCommandQueue(object *context, object *device, object *queue) {
  cl_int code = NOTE("nnn", context, device, queue);
  if (!code) REMEMBER(context, CL_QUEUE_DEVICE_DEFAULT, object *, queue);
  return code;
}

static cl_int my_clFlush(object *queue) { return NOTE("n", queue); }
static cl_int my_clFinish(object *queue) { return NOTE("n", queue); }

/* Memory objects and samplers */

static object *memory(object *context, cl_int code, cl_uint type, cl_ulong flags, size_t size, cl_int *error) {
  object *self = create(context, code, error);
  if (self) self->storage = calloc(1, size);
  REMEMBER(self, CL_MEM_TYPE, cl_uint, type);
  REMEMBER(self, CL_MEM_FLAGS, cl_ulong, flags);
  REMEMBER(self, CL_MEM_SIZE, size_t, size);
  return self;
}

static object *my_clCreateBuffer(object *context, cl_ulong flags, size_t size, void *host, cl_int *error) {
  object *self = memory(context, NOTE("nn", flags, size), CL_MEM_OBJECT_BUFFER, flags, size, error);
  if (self && host) memcpy(self->storage, host, size);
  return self;
}

static object *my_clCreatePipe(object *context, cl_ulong flags, cl_uint packet, cl_uint packets, const cl_ulong *list,
                               cl_int *error) {
  cl_int code = NOTE("nnuul", context, flags, packet, packets, list, pairs_length(list));
  object *self = memory(context, code, CL_MEM_OBJECT_PIPE, flags, (size_t)packet * packets, error);
  REMEMBER(self, CL_PIPE_PACKET_SIZE, cl_uint, packet);
  REMEMBER(self, CL_PIPE_MAX_PACKETS, cl_uint, packets);
  remember(self, CL_PIPE_PROPERTIES, NULL, 0);
  return self;
}

/* Every pixel takes four bytes. */
static object *image(object *context, cl_int code, cl_ulong flags, const cl_image_format *format, size_t width,
                     size_t height, size_t depth, cl_int *error) {
  cl_uint type = depth ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
  object *self = memory(context, code, type, flags, 4 * width * height * (depth ?: 1), error);
  remember(self, CL_IMAGE_FORMAT, format, sizeof *format);
  REMEMBER(self, CL_IMAGE_ELEMENT_SIZE, size_t, 4);
  REMEMBER(self, CL_IMAGE_ROW_PITCH, size_t, 4 * width);
  REMEMBER(self, CL_IMAGE_SLICE_PITCH, size_t, depth ? 4 * width * height : 0);
  REMEMBER(self, CL_IMAGE_WIDTH, size_t, width);
  REMEMBER(self, CL_IMAGE_HEIGHT, size_t, height);
  REMEMBER(self, CL_IMAGE_DEPTH, size_t, depth);
  return self;
}

static object *my_clCreateImage2D(object *context, cl_ulong flags, const cl_image_format *format, size_t width,
                                  size_t height, size_t row_pitch, void *host, cl_int *error) {
  cl_int code = NOTE("uunn", format->image_channel_order, format->image_channel_data_type, width, height);
  return image(context, code, flags, format, width, height, 0, error);
}

static object *my_clCreateImage3D(object *context, cl_ulong flags, const cl_image_format *format, size_t width,
                                  size_t height, size_t depth, size_t row_pitch, size_t slice_pitch, void *host,
                                  cl_int *error) {
  cl_int code = NOTE("uunnn", format->image_channel_order, format->image_channel_data_type, width, height, depth);
  return image(context, code, flags, format, width, height, depth, error);
}

static object *my_clCreateImage(object *context, cl_ulong flags, const cl_image_format *format,
                                const cl_image_desc *desc, void *host, cl_int *error) {
  return image(context, NOTE(""), flags, format, desc->image_width, desc->image_height, desc->image_depth, error);
}

static cl_int my_clGetSupportedImageFormats(object *context, cl_ulong flags, cl_uint type, cl_uint room,
                                            cl_image_format *formats, cl_uint *count) {
  if (formats) *formats = (cl_image_format){CL_RGBA, CL_UNORM_INT8};
  if (count) *count = 1;
  return NOTE("");
}

static object *my_clCreateSampler(object *context, cl_uint normalized, cl_uint addressing, cl_uint filter,
                                  cl_int *error) {
  return create(context, NOTE("uuu", normalized, addressing, filter), error);
}

/* Programs and kernels */

static object *my_clCreateProgramWithSource(object *context, cl_uint count, void *texts, void *sizes, cl_int *error) {
  return create(context, NOTE(""), error);
}

static object *my_clCreateProgramWithIL(object *context, const void *il, size_t size, cl_int *error) {
  object *self = create(context, NOTE("b", il, size), error);
  remember(self, CL_PROGRAM_IL, il, size);
  return self;
}

static object *my_clCreateProgramWithBuiltInKernels(object *context, cl_uint count, object **devices, const char *names,
                                                    cl_int *error) {
  object *self = create(context, NOTE("lb", devices, (size_t)count, names, strlen(names)), error);
  remember(self, CL_PROGRAM_KERNEL_NAMES, names, strlen(names) + 1);
  return self;
}

static cl_int my_clSetProgramSpecializationConstant(object *program, cl_uint id, size_t size, const void *value) {
  return NOTE("nub", program, id, value, size);
}

static cl_int my_clBuildProgram(object *program, cl_uint count, object **devices, const char *options, void *notify,
                                void *data) {
  return NOTE("b", options, options ? strlen(options) : 0);
}

static cl_int my_clUnloadPlatformCompiler(object *platform) { return NOTE("n", platform); }

static object *my_clCreateKernel(object *program, const char *name, cl_int *error) {
  object *self = create(program, NOTE("b", name, strlen(name)), error);
  remember(self, CL_KERNEL_FUNCTION_NAME, name, strlen(name) + 1);
  return self;
}

static cl_int my_clGetKernelArgInfo(object *kernel, cl_uint index, cl_uint name, ANSWER) {
  char file[32];
  snprintf(file, sizeof file, "0x%04X.%u", name, index);
  return scripted_number("clGetKernelArgInfo") ?: scripted_answer(file, room, value, size);
}

/* Only a parameter in local memory, or a pointer given a handle's size, takes a null value. */
static cl_int my_clSetKernelArg(object *kernel, cl_uint index, size_t size, const void *value) {
  char file[32];
  cl_uint space = 0;
  snprintf(file, sizeof file, "0x%04X.%u", CL_KERNEL_ARG_ADDRESS_QUALIFIER, index);
  scripted_answer(file, sizeof space, &space, NULL);
  bool takes_null = space == CL_KERNEL_ARG_ADDRESS_LOCAL || (space == CL_KERNEL_ARG_ADDRESS_GLOBAL && size == sizeof kernel);
  return value || takes_null ? NOTE("ub", index, value, size) : CL_INVALID_ARG_VALUE;
}

#define SUB_GROUP_INFO(call) \
  static cl_int my_##call(object *kernel, object *device, cl_uint name, size_t bytes, const size_t *input, ANSWER) { \
    return NOTE("nul", device, name, input, bytes / sizeof *input) ?: recall(kernel, name, room, value, size); \
  }
SUB_GROUP_INFO(clGetKernelSubGroupInfo) SUB_GROUP_INFO(clGetKernelSubGroupInfoKHR)

/* Commands and events. A command's status is the test's answer to that query. */

static cl_int command(object *queue, cl_int code, object **event) {
  if (event) *event = create(queue, code, NULL);
  return code;
}

static cl_int my_clEnqueueReadBuffer(object *queue, object *buffer, cl_bool blocking, size_t offset, size_t size,
                                     void *host, EVENTS) {
  cl_int code = NOTE("nn", offset, size);
  if (!code) memcpy(host, buffer->storage + offset, size);
  return command(queue, code, event);
}

static cl_int my_clEnqueueWriteBuffer(object *queue, object *buffer, cl_bool blocking, size_t offset, size_t size,
                                      const void *host, EVENTS) {
  cl_int code = NOTE("nn", offset, size);
  if (!code) memcpy(buffer->storage + offset, host, size);
  return command(queue, code, event);
}

static cl_int my_clEnqueueFillBuffer(object *queue, object *buffer, const char *pattern, size_t period, size_t offset,
                                     size_t size, EVENTS) {
  cl_int code = NOTE("nn", offset, size);
  for (size_t i = 0; !code && i < size; i++) buffer->storage[offset + i] = pattern[i % period];
  return command(queue, code, event);
}

static cl_int my_clEnqueueNDRangeKernel(object *queue, object *kernel, cl_uint rank, const size_t *offset,
                                        const size_t *global, const size_t *local, EVENTS) {
  return command(queue, NOTE("nll", kernel, global, (size_t)rank, local, (size_t)rank), event);
}

static cl_int my_clEnqueueMarker(object *queue, object **event) { return command(queue, NOTE(""), event); }
static cl_int my_clEnqueueBarrier(object *queue) { return NOTE(""); }
static cl_int my_clEnqueueWaitForEvents(object *queue, cl_uint waits, object **wait_list) { return NOTE("u", waits); }
static cl_int my_clEnqueueMarkerWithWaitList(object *queue, EVENTS) { return command(queue, NOTE("u", waits), event); }
static cl_int my_clEnqueueBarrierWithWaitList(object *queue, EVENTS) { return command(queue, NOTE("u", waits), event); }
static cl_int my_clWaitForEvents(cl_uint waits, object **wait_list) { return NOTE("u", waits); }

static object *my_clCreateUserEvent(object *context, cl_int *error) {
  object *self = create(context, NOTE(""), error);
  REMEMBER(self, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, CL_SUBMITTED);
  return self;
}

static cl_int my_clSetUserEventStatus(object *event, cl_int status) {
  REMEMBER(event, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, status);
  return NOTE("");
}

static cl_int my_clSetEventCallback(object *event, cl_int type, void (*callback)(object *, cl_int, void *), void *data) {
  cl_int code = NOTE(""), status;
  recall(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
  if (!code && status <= type) callback(event, status, data);
  return code;
}

/* What the loader sees */

static void *find_extension(const char *name);
static void *my_clGetExtensionFunctionAddress(const char *name) { return find_extension(name); }
static void *my_clGetExtensionFunctionAddressForPlatform(object *self, const char *name) { return find_extension(name); }

static void empty_slot(void) {
  fputs("test ICD: a call reached a slot that this platform does not fill\n", stderr);
  abort();
}

#define FILL(call) dispatch.call = (void *)my_##call
#define FILL_COUNTING(kind) FILL(clRetain##kind), FILL(clRelease##kind)

static void fill_table(long version) {
  for (size_t i = 0; i < sizeof dispatch / sizeof(void *); i++) ((void **)&dispatch)[i] = empty_slot;

  FILL(clGetPlatformInfo), FILL(clGetDeviceIDs), FILL(clGetDeviceInfo), FILL(clGetExtensionFunctionAddress);
  FILL(clCreateContext), FILL(clCreateContextFromType), FILL(clGetContextInfo), FILL_COUNTING(Context);
  FILL(clCreateCommandQueue), FILL(clGetCommandQueueInfo), FILL(clFlush), FILL(clFinish), FILL_COUNTING(CommandQueue);
  FILL(clCreateBuffer), FILL(clGetMemObjectInfo), FILL(clSetMemObjectDestructorCallback), FILL_COUNTING(MemObject);
  FILL(clCreateImage2D), FILL(clCreateImage3D), FILL(clGetImageInfo), FILL(clGetSupportedImageFormats);
  FILL(clCreateSampler), FILL(clGetSamplerInfo), FILL_COUNTING(Sampler);
  FILL(clCreateProgramWithSource), FILL(clBuildProgram), FILL(clGetProgramInfo), FILL(clGetProgramBuildInfo);
  FILL(clCreateKernel), FILL(clSetKernelArg), FILL(clGetKernelInfo), FILL(clGetKernelWorkGroupInfo);
  FILL_COUNTING(Program), FILL_COUNTING(Kernel), FILL_COUNTING(Event);
  FILL(clEnqueueReadBuffer), FILL(clEnqueueWriteBuffer), FILL(clEnqueueNDRangeKernel);
  FILL(clEnqueueMarker), FILL(clEnqueueBarrier), FILL(clEnqueueWaitForEvents), FILL(clWaitForEvents);
  FILL(clGetEventInfo), FILL(clCreateUserEvent), FILL(clSetUserEventStatus), FILL(clSetEventCallback);
  FILL(clCreateSubDevicesEXT), FILL_COUNTING(DeviceEXT);
  if (version < 12) return;
  FILL(clCreateImage), FILL(clCreateProgramWithBuiltInKernels), FILL(clGetKernelArgInfo), FILL_COUNTING(Device);
  FILL(clEnqueueFillBuffer), FILL(clEnqueueMarkerWithWaitList), FILL(clEnqueueBarrierWithWaitList);
  FILL(clUnloadPlatformCompiler), FILL(clGetExtensionFunctionAddressForPlatform);
  if (version < 20) return;
  FILL(clCreateCommandQueueWithProperties), FILL(clCreatePipe), FILL(clGetPipeInfo), FILL(clGetKernelSubGroupInfoKHR);
  if (version < 21) return;
  FILL(clCreateProgramWithIL), FILL(clGetDeviceAndHostTimer), FILL(clGetHostTimer), FILL(clGetKernelSubGroupInfo);
  FILL(clSetDefaultDeviceCommandQueue);
  if (version < 22) return;
  FILL(clSetProgramReleaseCallback), FILL(clSetProgramSpecializationConstant);
  if (version < 30) return;
  FILL(clSetContextDestructorCallback);
}

static cl_int list_platforms(cl_uint room, object **platforms, cl_uint *count) {
  fill_table(scripted_number("version"));
  REMEMBER(&device, CL_DEVICE_PLATFORM, object *, &platform);
  if (platforms) *platforms = &platform;
  if (count) *count = 1;
  return CL_SUCCESS;
}

static void *find_extension(const char *name) {
#define OFFER(call) if (strcmp(name, #call) == 0) return my_##call
  OFFER(clGetPlatformInfo);
  OFFER(clCreateSubDevicesEXT);
  OFFER(clRetainDeviceEXT);
  OFFER(clReleaseDeviceEXT);
  OFFER(clGetKernelSubGroupInfoKHR);
  return strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? list_platforms : NULL;
}

__attribute__((visibility("default"))) void *clGetExtensionFunctionAddress(const char *name) {
  return find_extension(name);
}
