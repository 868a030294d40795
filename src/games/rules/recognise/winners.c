/* Runs a line for its winning options, and leaps over stretches of a loop that can have none. */
#include "games/rules/recognise/winners.h"

/* Solving for the rounds takes about as long as the first. */
enum { BRIEF_STEPS = 1000000, TRIAL_STEPS = 50 };

struct run_of_line {
    struct goal *goal;
    const struct option_taker *taker;
    struct scope *scope;
    struct meter brief;
    uint64_t nwinners;
    bool is_stopped;
};

static bool try_option(void *context, const uint64_t *counters, size_t count)
{
    struct run_of_line *run = context;
    if (!meter_spend(run->scope->meter, TRIAL_STEPS, run->scope->error))
        return false;
    if (!goal_is_met(run->goal, counters, count))
        return true;
    if (!run->goal->only)
        meter_restart(&run->brief);
    run->nwinners++;
    run->is_stopped = !run->taker->take_one(run->taker->context, counters, count);
    return !run->is_stopped;
}

/* For a loop that takes one more in each round. */
static bool try_amounts(struct run_of_line *run, struct column left, uint64_t count)
{
    const uint64_t heap = *run->goal->component;
    const uint64_t first = heap - (uint64_t)left.first;
    for (uint64_t amount = first; goal_find_amount(run->goal, &amount) && amount - first < count;
         amount++)
        if (!try_option(run, &(uint64_t){heap - amount}, 1))
            return false;
    return true;
}

/* Once both parts are past the preperiod, a period of splits without a winner is followed by more
 * such, until the falling part is back in the preperiod. */
static bool try_splits(struct run_of_line *run, const struct options *options)
{
    const struct cycle cycle = goal_cycle(run->goal);
    const unsigned falling = options->columns[1].step < 0;
    const uint64_t step = magnitude_of(options->columns[falling].step);
    for (uint64_t lane = 0, nquiet = 0; lane < options->live.count; lane++) {
        const uint64_t nwinners = run->nwinners;
        uint64_t parts[2] = {0};
        option_at(options, lane, parts);
        if (!try_option(run, parts, 2))
            return false;
        const bool is_quiet =
            run->nwinners == nwinners && smaller(parts[0], parts[1]) > cycle.preperiod;
        nquiet = is_quiet ? nquiet + 1 : 0;
        if (is_quiet && nquiet >= cycle.period.value)
            lane += (parts[falling] - cycle.preperiod - 1) / step;
    }
    return true;
}

static bool try_block(void *context, const struct options *options)
{
    struct run_of_line *run = context;
    const struct column *columns = options->columns;
    const bool is_octal = run->goal->builtin->is_octal;
    bool is_linear = !options->live.lanes && run->goal->builtin->game->width == 1;
    for (unsigned i = 0; i < options->ncolumns; i++)
        is_linear &= !columns[i].lanes;
    if (is_linear && !is_octal && options->ncolumns == 1 && columns[0].step == -1)
        return try_amounts(run, columns[0], options->live.count);
    if (is_linear && is_octal && options->ncolumns == 2 && columns[0].step != 0 &&
        (uint64_t)columns[0].step == -(uint64_t)columns[1].step)
        return try_splits(run, options);
    uint64_t counters[MAX_WIDTH];
    for (uint64_t i = 0; i < options->live.count; i++)
        if (option_at(options, lane_at(options->live, i), counters) &&
            !try_option(run, counters, options->ncolumns))
            return false;
    return true;
}

static bool run_within(struct run_of_line *run, const struct rule *rule, struct meter *meter)
{
    struct scope *scope = run->scope;
    struct meter *own_meter = scope->meter;
    const struct option_taker trier = {try_option, try_block, .context = run};
    scope->meter = meter;
    scope->taker = &trier;
    const bool has_ended = rule_run(rule, scope, run->goal->component);
    scope->meter = own_meter;
    scope->taker = run->taker;
    return has_ended;
}

bool show_winners(struct goal *goal, const struct rule *rule, struct scope *scope)
{
    struct run_of_line run = {goal, scope->taker, scope,
                              .brief = {.budget = BRIEF_STEPS, scope->meter->watcher, ""}};
    if (run_within(&run, rule, &run.brief))
        return true;
    bool is_solved = false;
    return !run.is_stopped && solve_for_winners(goal, rule, scope, &is_solved) &&
           (is_solved || run_within(&run, rule, scope->meter));
}
