/* Linked into the driver in icd/ with -Wl,--wrap=fopen, this makes it fail. FAULT is "hang", "exit" or "crash", and
 * FAULT_AT is "load", "company" (when the loader reads the whole folder of the test) or the name of a call. The driver
 * opens a file of that name for each call that it gets. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

FILE *__real_fopen(const char *path, const char *mode);

static void reach(const char *place) {
  const char *wanted = getenv("FAULT_AT");
  if (!wanted || strcmp(place, wanted) != 0) return;
  fprintf(stderr, "last words of process %d\n", getpid());
  while (strcmp(getenv("FAULT"), "hang") == 0) pause();
  if (strcmp(getenv("FAULT"), "exit") == 0) _exit(0);
  *(volatile int *)NULL = 0;
}

__attribute__((constructor)) static void on_load(void) {
  reach("load");
  if (strcmp(getenv("OCL_ICD_VENDORS"), getenv("TEST_ICD_FOLDER")) == 0) reach("company");
}

FILE *__wrap_fopen(const char *path, const char *mode) {
  reach(strrchr(path, '/') + 1);
  return __real_fopen(path, mode);
}
