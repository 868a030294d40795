#include "base/meter.h"

#define LIFTED_BUDGET (UINT64_C(1) << 46)

struct meter meter_of(const struct settings *settings, uint64_t budget, const char *refusal)
{
    const bool is_lifted = settings->max_heap != MAX_HEAP_UNSET && !settings->work_shift;
    return (struct meter){.budget = is_lifted ? larger(budget, LIFTED_BUDGET)
                                              : budget >> settings->work_shift,
                          .watcher = &settings->observer,
                          .refusal = refusal,
                          .max_nbytes = settings->max_memory_nbytes};
}

bool meter_poll(struct meter *meter, grundy_error *error)
{
    if (is_cancelled(meter->watcher))
        return fail_cancelled(error);
    if (meter_is_spent(meter))
        return fail(error, GRUNDY_OUT_OF_REACH, "%s", meter->refusal);
    meter->polled = meter->spent;
    return true;
}
