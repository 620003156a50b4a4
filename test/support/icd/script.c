/* The files through which a test steers the driver and hears from it. */
#include "driver.h"
#include <pthread.h>
#include <stdarg.h>

static FILE *open_file(const char *name, const char *mode) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", getenv("TEST_ICD_FOLDER"), name);
  return fopen(path, mode);
}

/* Zero if there is no such file. */
long scripted_number(const char *name) {
  char text[32] = "";
  scripted_answer(name, sizeof text - 1, text, NULL);
  return atol(text);
}

cl_int reply(const void *bytes, size_t count, size_t room, void *value, size_t *size) {
  if (value && room < count) return CL_INVALID_VALUE;
  if (value && count) memcpy(value, bytes, count);
  if (size) *size = count;
  return CL_SUCCESS;
}

cl_int scripted_answer(const char *name, size_t room, void *value, size_t *size) {
  FILE *file = open_file(name, "rb");
  if (!file) return CL_INVALID_VALUE;
  char bytes[4096];
  size_t count = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  return reply(bytes, count, room, value, size);
}

static void print_bytes(FILE *journal, const unsigned char *bytes, size_t size) {
  fputs(bytes ? "\"" : "null", journal);
  for (size_t i = 0; bytes && i < size; i++) fprintf(journal, "%02x", bytes[i]);
  if (bytes) fputc('"', journal);
}

static void print_list(FILE *journal, const cl_long *items, size_t count) {
  fputc('[', journal);
  for (size_t i = 0; items && i < count; i++) fprintf(journal, i ? ",%ld" : "%ld", items[i]);
  fputc(']', journal);
}

/* Writes a call into the journal, and gives the code that it is to return. Each letter of the format is an argument:
 * u a cl_uint, n a 64-bit number or handle, b bytes and their size, l 64-bit numbers and their count. */
cl_int note(const char *call, const char *format, ...) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  va_list arguments;
  va_start(arguments, format);
  pthread_mutex_lock(&lock);
  FILE *journal = open_file("journal", "a");
  fprintf(journal, "[\"%s\"", call);
  for (; *format; format++) {
    fputc(',', journal);
    if (*format == 'u') {
      fprintf(journal, "%u", va_arg(arguments, cl_uint));
    } else if (*format == 'n') {
      fprintf(journal, "%lu", va_arg(arguments, cl_ulong));
    } else {
      const void *start = va_arg(arguments, const void *);
      size_t count = va_arg(arguments, size_t);
      *format == 'b' ? print_bytes(journal, start, count) : print_list(journal, start, count);
    }
  }
  fputs("]\n", journal);
  fclose(journal);
  pthread_mutex_unlock(&lock);
  va_end(arguments);
  return scripted_number(call);
}
