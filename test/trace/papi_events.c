// Software-defined events for the real libpapi, to be preloaded under the name libpapi.so.
//
// No component that works without special hardware tells a unit or a kind of value. So those are added here to what
// libpapi says, through its header's own struct.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <papi.h>
#include <sde_lib.h>
#include <string.h>

// Each reading is larger by the step than the thread's previous one.
static long long energy(void *unused) {
    static __thread long long total;
    return total += 7;
}

static long long huge(void *unused) {
    static __thread long long total;
    return total += 1LL << 60;
}

__attribute__((constructor)) static void define_events(void) {
    papi_handle_t library = papi_sde_init("test");
    const char *names[] = {"energy", "real", "level", "instant"};
    for (int i = 0; i < 4; i++)
        papi_sde_register_counter_cb(library, names[i], PAPI_SDE_RO | PAPI_SDE_DELTA, PAPI_SDE_long_long, energy, NULL);
    papi_sde_register_counter_cb(library, "huge", PAPI_SDE_RO | PAPI_SDE_DELTA, PAPI_SDE_long_long, huge, NULL);
}

int PAPI_get_event_info(int code, PAPI_event_info_t *info) {
    __typeof__(PAPI_get_event_info) *real = dlsym(RTLD_NEXT, "PAPI_get_event_info");
    int status = real(code, info);
    if (strstr(info->symbol, "energy")) strcpy(info->units, "nJ");
    if (strstr(info->symbol, "real")) info->data_type = PAPI_DATATYPE_FP64;
    if (strstr(info->symbol, "level")) info->value_type = PAPI_VALUETYPE_ABSOLUTE;
    if (strstr(info->symbol, "instant")) info->timescope = PAPI_TIMESCOPE_POINT;
    return status;
}
