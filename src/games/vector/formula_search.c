/*
 * A counter cuts the box into slices, and its fit is the least preperiod plus period that the
 * slices allow. The true cycle allows them too, so a fit that passes the proof is the least one.
 * Slices are compared by their hashes, which is safe because a fit is only a guess.
 */
#include "games/vector/formula.h"

#include <stdlib.h>
#include <string.h>

/* This keeps the lcm of the periods within what a fold can take. */
#define MAX_FORMULA_SIZE MAX_HEAP_LIMIT

struct round {
    const struct vector_rules *rules;
    const uint64_t *corner;
    uint64_t *hashes[MAX_WIDTH]; /* of each counter's slices, the last slice first */
    uint64_t nrepeated[MAX_WIDTH];
};

static uint64_t scramble(uint64_t key)
{
    uint128 product = (uint128)(key ^ 0xa0761d6478bd642f) * (key ^ 0xe7037ed1a0b428db);
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

static void hash_slices(struct round *round, const struct vector_table *table, unsigned width,
                        enum need need)
{
    uint64_t position[MAX_WIDTH] = {0};
    uint64_t index = 0;
    do {
        uint64_t value = value_for(need, vector_table_at(table, position));
        uint64_t stride = 1;
        for (unsigned i = width; i-- > 0; stride *= round->corner[i] + 1)
            round->hashes[i][round->corner[i] - position[i]] +=
                scramble((index - position[i] * stride) << 16 | value);
        index++;
    } while (box_next(width, round->corner, position));
}

/* From the longest run of last slices that stands earlier too. */
static struct cycle fit_counter(const uint64_t *hashes, uint64_t count, uint64_t *borders)
{
    uint64_t best = 0;
    find_borders(hashes, count, borders);
    for (uint64_t i = 1; i < count; i++)
        best = borders[i] > borders[best] ? i : best;
    return cycle_of(count - 1 - best, best + 1 - borders[best]);
}

static bool fit(struct round *round, const struct vector_table *table, struct formula *formula)
{
    bool allocated = true;
    for (unsigned i = 0; i < formula->width; i++) {
        round->hashes[i] = calloc(2 * (round->corner[i] + 1), sizeof(uint64_t));
        allocated &= round->hashes[i] != NULL;
    }
    if (allocated)
        hash_slices(round, table, formula->width, formula->need);
    for (unsigned i = 0; i < formula->width; i++) {
        uint64_t count = round->corner[i] + 1;
        if (allocated) {
            formula->cycles[i] = fit_counter(round->hashes[i], count, round->hashes[i] + count);
            round->nrepeated[i] = count - cycle_length(formula->cycles[i]);
        }
        free(round->hashes[i]);
    }
    return allocated;
}

static bool is_worth_proving(const struct round *round, const struct formula *formula,
                             struct search_budget budget)
{
    uint64_t corner[MAX_WIDTH];
    for (unsigned i = 0; i < formula->width; i++)
        if (round->nrepeated[i] == 0)
            return false;
    return formula_size(formula) <= MAX_FORMULA_SIZE &&
           formula_proof_box(formula, round->rules, corner) <= budget.max_positions;
}

static bool try_box(struct round *round, struct search_budget budget, struct game *game,
                    struct formula *formula, grundy_error *error)
{
    struct region region = region_around(round->rules, round->corner, true);
    struct vector_table table = {0};
    bool tried =
        vector_table_build(&table, round->rules, &region, round->corner, game, error) &&
        (fit(round, &table, formula) || fail_memory(error)) &&
        (!is_worth_proving(round, formula, budget) || formula_fill(formula, &table, error));
    vector_table_free(&table);
    if (formula->values && !formula_is_proved(formula, round->rules, game))
        formula_free(formula);
    return tried &&
           (formula->values || !is_cancelled(&game->settings.observer) || fail_cancelled(error));
}

static enum room box_room(const struct vector_rules *rules, const uint64_t *corner,
                          struct search_budget budget)
{
    uint64_t hashes_nbytes = 0;
    for (unsigned i = 0; i < rules->width; i++)
        hashes_nbytes += 2 * (corner[i] + 1) * sizeof(uint64_t);
    struct region region = region_around(rules, corner, true);
    /* A formula may be as large as the table that it comes from. */
    return hashes_nbytes < budget.max_nbytes
               ? region_room(&region, budget.max_positions, (budget.max_nbytes - hashes_nbytes) / 2,
                             budget.nsteps)
               : ROOM_TOO_SMALL;
}

/* Takes the steps, or else as large a share of them as the budget has room for. */
static bool move_corner(struct formula_search *search, const struct vector_rules *rules,
                        struct search_budget budget, const uint64_t *steps, grundy_error *error)
{
    for (uint64_t sixteenths = 16; sixteenths > 0; sixteenths--) {
        uint64_t corner[MAX_WIDTH] = {0};
        for (unsigned i = 0; i < rules->width; i++)
            corner[i] = smaller(search->corner[i] + steps[i] * sixteenths / 16, budget.max_counter);
        if (!memcmp(corner, search->corner, sizeof corner))
            break;
        enum room room = box_room(rules, corner, budget);
        if (room == ROOM_UNKNOWN)
            return fail_memory(error);
        if (room == ROOM_ENOUGH) {
            memcpy(search->corner, corner, sizeof corner);
            search->on_last_box = sixteenths < 16;
            return true;
        }
    }
    search->over = true;
    return true;
}

/* Grows the sides that show little repetition, or else all of them, to about twice the volume. */
static void choose_steps(const struct round *round, uint64_t *steps)
{
    unsigned width = round->rules->width;
    bool weak[MAX_WIDTH];
    unsigned nweak = 0;
    for (unsigned i = 0; i < width; i++) {
        weak[i] = round->nrepeated[i] <= round->corner[i] / 3 ||
                  round->nrepeated[i] < vector_most_taken(round->rules, i);
        nweak += weak[i];
    }
    for (unsigned i = 0; i < width; i++)
        steps[i] = weak[i] || !nweak ? round->corner[i] / (nweak ? nweak : width) + 1 : 0;
}

bool formula_seek(struct formula_search *search, const struct vector_rules *rules,
                  struct search_budget budget, uint64_t pause_npositions, struct game *game,
                  struct formula *formula, grundy_error *error)
{
    uint64_t steps[MAX_WIDTH] = {0};
    if (!search->begun) {
        for (unsigned i = 0; i < rules->width; i++)
            steps[i] = vector_most_taken(rules, i) + 1;
        if (!move_corner(search, rules, budget, steps, error))
            return false;
        search->begun = true;
    }
    struct search_budget for_now = budget;
    for_now.max_positions = smaller(budget.max_positions, pause_npositions);
    while (!search->over && pause_npositions > search->paused_at) {
        enum room room = box_room(rules, search->corner, for_now);
        if (room == ROOM_UNKNOWN)
            return fail_memory(error);
        if (room == ROOM_TOO_SMALL) {
            search->paused_at = pause_npositions;
            break;
        }
        struct round round = {.rules = rules, .corner = search->corner};
        if (!try_box(&round, budget, game, formula, error))
            return search->over = error->status == GRUNDY_OUT_OF_REACH;
        for (unsigned i = 0; i < rules->width; i++)
            search->searched_to = larger(search->searched_to, search->corner[i]);
        if (formula->values)
            return true;
        search->over = search->on_last_box;
        choose_steps(&round, steps);
        if (!search->over && !move_corner(search, rules, budget, steps, error))
            return false;
    }
    return true;
}
