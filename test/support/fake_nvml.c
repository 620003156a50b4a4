/* An NVML with one GPU, which is steered through the files of the folder FAKE_NVML. Each has an answer, or minus the
 * code of a refusal. What has no file is not supported. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NOT_SUPPORTED = 3, NOT_FOUND = 6 };
typedef unsigned long long wide;

static int text(const char *name, char *answer, size_t room) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", getenv("FAKE_NVML"), name);
  FILE *file = fopen(path, "r");
  if (!file) return NOT_SUPPORTED;
  answer[fread(answer, 1, room - 1, file)] = 0;
  fclose(file);
  return answer[0] == '-' ? -atoi(answer) : 0;
}

static int number(const char *name, wide *answer) {
  char digits[32] = "";
  int code = text(name, digits, sizeof digits);
  *answer = strtoull(digits, NULL, 0);
  return code;
}

static int narrow(const char *name, unsigned *answer) {
  wide value;
  int code = number(name, &value);
  *answer = value;
  return code;
}

static int handle(const char *name, const char *wanted, void **gpu) {
  char own[96] = "";
  int code = text(name, own, sizeof own);
  *gpu = &handle;
  return own[0] == '-' ? code : strcmp(own, wanted) ? NOT_FOUND : 0;
}

#define ANSWER(function, name) \
  int nvmlDeviceGet##function(void *gpu, unsigned *answer) { return narrow(name, answer); }

ANSWER(CurrPcieLinkWidth, "width")
ANSWER(MaxPcieLinkWidth, "max_width")
ANSWER(MaxPcieLinkGeneration, "max_generation")
ANSWER(PcieReplayCounter, "replays")
ANSWER(PowerUsage, "power")
ANSWER(EnforcedPowerLimit, "power_limit")
ANSWER(PowerManagementDefaultLimit, "default_power_limit")
ANSWER(RetiredPagesPendingStatus, "retirement_pending")

int nvmlInit_v2(void) { return narrow("init", &(unsigned){0}); }
int nvmlShutdown(void) { return 0; }
int nvmlDeviceGetHandleByUUID(const char *uuid, void **gpu) { return handle("uuid", uuid, gpu); }
int nvmlDeviceGetHandleByPciBusId_v2(const char *address, void **gpu) { return handle("address", address, gpu); }
int nvmlDeviceGetVbiosVersion(void *gpu, char *version, unsigned room) { return text("vbios", version, room); }
int nvmlDeviceGetCurrentClocksThrottleReasons(void *gpu, wide *reasons) { return number("throttle", reasons); }

/* The link wakes once the test driver's journal shows a transfer. */
int nvmlDeviceGetCurrPcieLinkGeneration(void *gpu, unsigned *generation) {
  static char journal[1 << 16];
  int busy = !text("journal", journal, sizeof journal) && strstr(journal, "clEnqueueWriteBuffer");
  return narrow(busy ? "busy_generation" : "idle_generation", generation);
}

int nvmlDeviceGetTemperature(void *gpu, int sensor, unsigned *degrees) {
  return sensor == 0 ? narrow("temperature", degrees) : NOT_SUPPORTED;
}

int nvmlDeviceGetTemperatureThreshold(void *gpu, int which, unsigned *degrees) {
  return which == 1 ? narrow("slowdown", degrees) : NOT_SUPPORTED;
}

int nvmlDeviceGetEccMode(void *gpu, unsigned *current, unsigned *pending) {
  *pending = 1;
  return narrow("ecc", current);
}

int nvmlDeviceGetTotalEccErrors(void *gpu, int is_uncorrected, int is_lifetime, wide *count) {
  const char *names[2][2] = {{"corrected", "ever_corrected"}, {"uncorrected", "ever_uncorrected"}};
  return number(names[is_uncorrected][is_lifetime], count);
}

struct field {
  unsigned id, scope;
  long long timestamp, latency;
  int type, code;
  unsigned value, unused;
};

int nvmlDeviceGetFieldValues(void *gpu, int count, struct field *fields) {
  const char *names[] = {"corrected_rows", "uncorrected_rows", "pending", "failed"};
  for (struct field *field = fields; field < fields + count; field++) {
    field->type = 1;
    field->code = field->id - 142 < 4 ? narrow(names[field->id - 142], &field->value) : NOT_SUPPORTED;
  }
  return 0;
}
