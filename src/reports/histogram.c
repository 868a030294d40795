#include "reports/histogram.h"

#include "automata/count.h"
#include "base/residue.h"
#include "games/position.h"

/* So few are counted sooner than a formula is ruled out. */
enum { SMALL_VOLUME = 1 << 16 };

struct filling {
    struct histogram *histogram;
    struct game *game;
    const struct window *window;
    struct meter *meter;
    grundy_error *error;
};

static bool add_count(const struct filling *filling, uint128 value, uint128 count)
{
    struct histogram *histogram = filling->histogram;
    if (histogram->need == NEED_OUTCOME && value != 0)
        return true;
    if (value >= NCOUNTED_VALUES)
        return fail(filling->error, GRUNDY_OUT_OF_REACH,
                    "--heaps counts sums only if all values are below 2^16; lower --to");
    histogram->counts[value] = residue_add(histogram->counts[value], count, histogram->modulus);
    histogram->largest_value = larger(histogram->largest_value, (uint64_t)value);
    return true;
}

static bool add_component(const struct filling *filling, const uint64_t *component, uint128 count)
{
    struct game *game = filling->game;
    const enum need need = filling->histogram->need;
    struct position position;
    if (!meter_spend(filling->meter, (uint64_t)STEPS_PER_COUNTED_NUMBER * game->width,
                     filling->error) ||
        !position_evaluate(game, component, game->width, need, &position, filling->error))
        return false;
    if (need == NEED_OUTCOME)
        return add_count(filling, position.verdict.wins, count);
    return add_count(filling, game->whole_rule ? position.verdict.value : position.sum.total,
                     count);
}

static bool add_listed(const struct filling *filling)
{
    const struct game *game = filling->game;
    struct buffer list = {0};
    bool added = game->class->list_components(game, filling->window->ranges[0], &list) ||
                 fail_memory(filling->error);
    for (size_t i = 0; added && i < buffer_count(&list); i++)
        added = add_component(filling, buffer_numbers(&list) + i,
                              residue_of(1, filling->histogram->modulus));
    buffer_free(&list);
    return added;
}

/* Each number of a range's first period stands for the later ones that are like it. */
static bool add_box(const struct filling *filling, const struct period *period)
{
    const struct range *ranges = filling->window->ranges;
    const uint128 modulus = filling->histogram->modulus;
    struct window first = *filling->window;
    for (unsigned i = 0; period->proved && i < first.width; i++) {
        const uint64_t start = larger(ranges[i].low, period->preperiod[i]);
        first.ranges[i].high =
            smaller(ranges[i].high, saturating_add(start, period->period[i] - 1));
    }
    if (!meter_foresee(filling->meter, window_volume(&first),
                       (uint64_t)STEPS_PER_COUNTED_NUMBER * first.width, filling->error))
        return false;
    uint64_t component[MAX_WIDTH];
    window_first(&first, component);
    do {
        uint128 count = residue_of(1, modulus);
        for (unsigned i = 0; period->proved && i < first.width; i++) {
            const uint128 nlater = (ranges[i].high - component[i]) / period->period[i];
            if (component[i] >= period->preperiod[i])
                count = residue_multiply(count, residue_of(nlater + 1, modulus), modulus);
        }
        if (!add_component(filling, component, count))
            return false;
    } while (window_next(&first, component));
    return true;
}

static uint128 value_of_result(const struct proved_automaton *proved, uint128 result)
{
    if (proved->kind != FORMULA_OF_PLACES)
        return result;
    const struct digits digits = proved->automaton->all->digits;
    return result >> 120 ? NCOUNTED_VALUES
                         : digits_spell(digits, result, (uint8_t[MAX_DIGITS]){0}) - 1;
}

static bool add_paths(const struct filling *filling, const struct proved_automaton *proved)
{
    const struct histogram *histogram = filling->histogram;
    const struct census census = {filling->window->width,
                                  filling->window->ranges,
                                  .result_limit = proved->kind == FORMULA_OF_PLACES
                                                      ? (uint128)1 << 120
                                                  : histogram->need == NEED_VALUE ? NCOUNTED_VALUES
                                                                                  : 1,
                                  histogram->modulus,
                                  filling->meter,
                                  filling->game->settings.max_memory_nbytes};
    struct buffer list = {0};
    bool added = automaton_count(proved->automaton, &census, &list, filling->error);
    const struct result_count *counts = buffer_items(&list);
    for (size_t i = 0; added && i < list.nbytes / sizeof *counts; i++)
        added = add_count(filling, value_of_result(proved, counts[i].result), counts[i].count);
    buffer_free(&list);
    return added;
}

/* It is sought no further than the table would go. */
static bool seek_period(const struct filling *filling, struct period *period)
{
    struct game *game = filling->game;
    /* Ferguson's rule looks at the values of normal play. */
    const enum need need = game->sum_rule == &tame_rule ? NEED_VALUE : filling->histogram->need;
    struct window table = *filling->window;
    for (unsigned i = 0; i < table.width; i++)
        table.ranges[i].low = 0;
    if (game_seek_period(game, need, window_volume(&table), period, filling->error))
        return true;
    period->proved = false;
    return filling->error->status == GRUNDY_OUT_OF_REACH;
}

bool histogram_fill(struct histogram *histogram, struct game *game, const struct window *window,
                    struct meter *meter, grundy_error *error)
{
    const struct filling filling = {histogram, game, window, meter, error};
    const enum need need = histogram->need;
    struct period period = {0};
    struct proved_automaton proved = {0};
    if (game->class->list_components)
        return add_listed(&filling);
    if (need == NEED_OUTCOME && game->class->count_losses && !game->whole_rule)
        return window_reach(window, game, need, error) &&
               add_count(&filling, 0,
                         residue_of(game->class->count_losses(game, window->ranges[0]),
                                    histogram->modulus));
    if (window_volume(window) > SMALL_VOLUME && game->settings.solver == SOLVER_AUTO &&
        !(seek_period(&filling, &period) &&
          (period.proved || game_automaton(game, need, &proved, error))))
        return false;
    if (!window_reach(window, game, need, error))
        return false;
    return proved.automaton ? add_paths(&filling, &proved) : add_box(&filling, &period);
}
