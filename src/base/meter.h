/*
 * The one measure of work. A step is about one cycle of a processor, but it is counted, never
 * timed, so what is refused is the same on any machine and with any number of threads. A meter
 * serves one thread. Whoever spends from it also hears of cancellation.
 */
#ifndef BASE_METER_H
#define BASE_METER_H

#include "base/arithmetic.h"
#include "base/settings.h"

#define DEFAULT_BUDGET UINT64_C(10000000000) /* three or four seconds */
#define NO_BUDGET (UINT64_C(1) << 62)

enum { STEPS_PER_POLL = 1 << 16 };

struct meter {
    uint64_t spent, polled; /* the second is what had been spent at the last poll */
    uint64_t budget;
    const grundy_watcher *watcher;
    const char *refusal; /* the message once the budget is spent */
    uint64_t unworked;   /* what refusals in advance have spent */
    uint64_t max_nbytes; /* that the arrays of this work may take */
    bool may_stop_early; /* so that the length of a loop says nothing of its cost */
};

/* A meter with this budget. Under --max-heap it has hours instead. */
struct meter meter_of(const struct settings *settings, uint64_t budget, const char *refusal);

static inline void meter_restart(struct meter *meter)
{
    meter->spent = meter->polled = 0;
}

/*
 * The same, but the steps since the last poll still count towards the next. That is for work on one
 * thread only, or refusals would depend on the number of threads.
 */
static inline void meter_renew(struct meter *meter)
{
    meter->polled -= meter->spent;
    meter->spent = 0;
}

/* For work that cannot fail. The next meter_spend will notice. */
static inline void meter_charge(struct meter *meter, uint64_t steps)
{
    meter->spent += steps;
}

static inline bool meter_is_spent(const struct meter *meter)
{
    return meter->spent > meter->budget;
}

bool meter_poll(struct meter *meter, grundy_error *error);

/* False once the budget is spent, or the work is cancelled. */
static inline bool meter_spend(struct meter *meter, uint64_t steps, grundy_error *error)
{
    meter->spent += steps;
    return meter->spent - meter->polled < STEPS_PER_POLL || meter_poll(meter, error);
}

/* Refuses at once if the whole budget would not pay for `count` things that cost `steps` each. */
static inline bool meter_foresee(struct meter *meter, uint64_t count, uint64_t steps,
                                 grundy_error *error)
{
    if (saturating_multiply(count, steps) <= meter->budget || meter->may_stop_early)
        return true;
    meter->unworked += meter->budget;
    return meter_spend(meter, meter->budget + STEPS_PER_POLL, error);
}

#endif
