#include "games/search/search.h"

#include <inttypes.h>

#include "games/search/slide.h"
#include "games/search/walk.h"

struct meter search_meter(const struct game *game, uint64_t budget)
{
    return meter_of(&game->settings, budget,
                    "too many positions can be reached from this one to search them; "
                    "--max-heap N lifts that limit for numbers up to N");
}

bool search_within(struct game *game, const uint64_t *key, size_t count, struct meter *meter,
                   grundy_error *error)
{
    return walk_from(game, QUEST_VALUE, key, count, meter, error);
}

/* A search may reach far fewer components than a box has, so it first gets a part of the box's
 * cost. */
static bool search_or_slide(struct game *game, const uint64_t *component, grundy_error *error)
{
    struct meter meter = search_meter(game, DEFAULT_BUDGET);
    const uint64_t cost = slide_cost(game, component);
    if (cost > meter.budget)
        return false;
    struct meter trial = meter;
    trial.budget = cost / 16;
    trial.spent = game->nsteps - smaller(game->nsteps, game->swept_nsteps);
    if (search_within(game, component, game->width, &trial, error))
        return true;
    const bool has_slid =
        error->status == GRUNDY_OUT_OF_REACH && slide_to(game, component, &meter, error);
    game->swept_nsteps = game->nsteps += meter.spent;
    return has_slid;
}

static bool check_max_heap(const struct game *game, const uint64_t *key, size_t count,
                           grundy_error *error)
{
    const uint64_t max_heap = game->settings.max_heap;
    for (size_t i = 0; !game->class->has_arrays && i < count; i++)
        if (key[i] > max_heap && max_heap < MAX_HEAP_LIMIT)
            return fail(error, GRUNDY_OUT_OF_REACH,
                        "%" PRIu64 " is beyond the search, which ends at %" PRIu64 "; %s", key[i],
                        max_heap, bound_advice(BOUND_BY_HEAP));
    return true;
}

bool search_in_budget(struct game *game, const uint64_t *key, size_t count, grundy_error *error)
{
    struct meter meter = search_meter(game, DEFAULT_BUDGET);
    return check_max_heap(game, key, count, error) &&
           ((count == game->width && search_or_slide(game, key, error)) ||
            search_within(game, key, count, &meter, error));
}

bool search_outcome(struct game *game, enum quest quest, const uint64_t *key, size_t count,
                    uint64_t budget, grundy_error *error)
{
    struct meter meter = search_meter(game, budget);
    meter.may_stop_early = true;
    const bool solved = check_max_heap(game, key, count, error) &&
                        walk_from(game, quest, key, count, &meter, error);
    game->has_first_wins |= solved;
    return solved;
}

void search_free(struct game *game)
{
    store_free(&game->searched);
    walk_free(game->walk);
}
