/* Handles: their reference counts, and what they answer about themselves. */
#include "driver.h"

/* Null if the call is to fail with `code`. */
object *create(object *parent, cl_int code, cl_int *error) {
  if (error) *error = code;
  if (code) return NULL;
  object *self = calloc(1, sizeof *self);
  *self = (object){.dispatch = &dispatch, .references = 1, .parent = parent};
  if (parent) retain(parent);
  return self;
}

void remember(object *self, cl_uint name, const void *bytes, size_t size) {
  if (!self) return;
  struct answer *answer = malloc(sizeof *answer + size);
  *answer = (struct answer){self->answers, name, size};
  if (size) memcpy(answer->bytes, bytes, size);
  self->answers = answer;
}

/* No two properties share a number, so an object can leave to its parent, and at last to the test, what it lacks. */
cl_int recall(object *self, cl_uint name, size_t room, void *value, size_t *size) {
  for (; self; self = self->parent)
    for (struct answer *answer = self->answers; answer; answer = answer->next)
      if (answer->name == name) return reply(answer->bytes, answer->size, room, value, size);
  char file[16];
  snprintf(file, sizeof file, "0x%04X", name);
  return scripted_answer(file, room, value, size);
}

static void check_alive(int references) {
  if (references > 0) return;
  fputs("test ICD: a handle was used after its last release\n", stderr);
  abort();
}

cl_int retain(object *self) {
  check_alive(self->references++);
  return CL_SUCCESS;
}

cl_int release(object *self) {
  int references = self->references--;
  check_alive(references);
  if (references > 1) return CL_SUCCESS;
  if (self->destructor_callback) self->destructor_callback(self, self->destructor_callback_data);
  return self->parent ? release(self->parent) : CL_SUCCESS;
}
