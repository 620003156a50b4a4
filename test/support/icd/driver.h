/* A driver that computes nothing. It keeps buffers, ends each command as it is enqueued, and is steered through the
 * files of the folder TEST_ICD_FOLDER (see ../test_icd.rb):
 *
 *   version       the OpenCL version times ten; a newer call aborts the process
 *   0x1234[.N]    the bytes that answer a query, about parameter N if it concerns one
 *   clSomething   the error code that this call returns
 *   journal       written here: each call and its arguments, as a JSON array on a line */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct answer {
  struct answer *next;
  cl_uint name;
  size_t size;
  char bytes[];
};

/* Every kind of handle. None is freed, so that a release too many is caught. */
typedef struct object {
  cl_icd_dispatch *dispatch;
  atomic_int references;
  struct answer *_Atomic answers;
  struct object *parent;
  char *storage;
  void (*destructor_callback)(struct object *, void *);
  void *destructor_callback_data;
} object;

extern cl_icd_dispatch dispatch;

/* script.c */
long scripted_number(const char *name);
cl_int scripted_answer(const char *name, size_t room, void *value, size_t *size);
cl_int reply(const void *bytes, size_t count, size_t room, void *value, size_t *size);
cl_int note(const char *call, const char *format, ...);

/* object.c */
object *create(object *parent, cl_int code, cl_int *error);
void remember(object *self, cl_uint name, const void *bytes, size_t size);
cl_int recall(object *self, cl_uint name, size_t room, void *value, size_t *size);
cl_int retain(object *self);
cl_int release(object *self);

#define REMEMBER(self, name, type, value) remember(self, name, &(type){value}, sizeof(type))
