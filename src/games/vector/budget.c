/* How far a vector game's tables and searches may go. */
#include "games/vector/vector_game.h"

#include "kernels/fold.h"

/* For one table. It ends a failing search for a formula in seconds. */
#define TABLE_BUDGET (UINT64_C(1) << 32)

/* From here, no play that fits in a sparse table can raise a counter to where stand-ins begin. */
#define MAX_SPARSE_COUNTER (LEAST_STAND_IN - (uint64_t)MAX_CHANGE * UINT32_MAX)

struct region vector_region(const struct vector_game *vector, uint64_t side)
{
    uint64_t corner[MAX_WIDTH];
    for (unsigned i = 0; i < MAX_WIDTH; i++)
        corner[i] = side;
    return region_around(&vector->rules, corner, !vector->is_plain);
}

uint64_t vector_max_positions(const struct vector_game *vector)
{
    if (vector->game.settings.max_heap != MAX_HEAP_UNSET)
        return vector->game.settings.max_memory_nbytes / sizeof *vector->table.entries;
    return meter_of(&vector->game.settings, TABLE_BUDGET, NULL).budget /
           vector_position_steps(&vector->rules);
}

/* Lowers *limit to the largest side whose table fits. False for lack of memory. */
static bool fit_side(struct vector_game *vector, uint64_t *limit, uint64_t max_positions,
                     uint64_t max_nbytes)
{
    uint64_t side = 0;
    bool widening = true;
    for (uint64_t step = 1; step > 0; step = widening ? 2 * step : step / 2) {
        struct region region = vector_region(vector, side + step);
        enum room room = side + step > *limit ? ROOM_TOO_SMALL
                                              : region_room(&region, max_positions, max_nbytes,
                                                            &vector->game.nsteps);
        if (room == ROOM_UNKNOWN)
            return false;
        if (room == ROOM_ENOUGH)
            side += step;
        else
            widening = false;
    }
    *limit = side;
    return true;
}

bool vector_settle_budget(struct vector_game *vector)
{
    const struct settings *settings = &vector->game.settings;
    if (vector->max_side != MAX_HEAP_UNSET)
        return true;
    uint64_t wanted = smaller(settings->max_heap, MAX_HEAP_LIMIT);
    if (settings->max_heap == MAX_HEAP_UNSET &&
        !fit_side(vector, &wanted, vector_max_positions(vector), UINT64_MAX))
        return false;
    uint64_t side = wanted;
    if (!fit_side(vector, &side, UINT64_MAX, settings->max_memory_nbytes))
        return false;
    struct region next = vector_region(vector, side + 1);
    vector->max_side = side;
    vector->bound = !region_can_be_ranked(&next) ? BOUND_FIXED
                    : side < wanted              ? BOUND_BY_MEMORY
                                                 : BOUND_BY_HEAP;
    return true;
}

bool vector_may_search(const struct vector_game *vector, const uint64_t *position)
{
    return !vector->is_plain && vector_largest_counter(&vector->rules, position) <=
                                    smaller(vector->game.settings.max_heap, MAX_SPARSE_COUNTER);
}
