/* Answers lone heaps from the sieve where that is cheaper, and all else from the values. */
#include "games/subtraction/subtraction_game.h"

enum {
    PERIOD_SEARCH_OPTIONS = 1 << 30, /* a twentieth of a second's work */
    SPARE_FRACTION = 32              /* of a heap, by which the sieve grows beyond it */
};

size_t subtraction_look_up(const struct game *game, enum need need, const uint64_t *heaps,
                           size_t count, uint64_t *xors)
{
    const struct subtraction *subtraction = (const struct subtraction *)game;
    const struct loss_sieve sieve = subtraction->sieve;
    const uint64_t nsieved = subtraction_nsieved(subtraction, need);
    if (nsieved == 0)
        return heap_game_look_up(game, need, heaps, count, xors);
    for (size_t i = 0; i < count; i++) {
        if (heaps[i] < nsieved)
            xors[i + 1] = xors[i] ^ loss_sieve_value(&sieve, heaps[i]);
        else if (!heap_game_look_up(game, need, heaps + i, 1, xors + i))
            return i;
    }
    return count;
}

bool subtraction_narrow_table(const struct game *game, enum need need, struct narrow_table *table)
{
    return subtraction_nsieved((const struct subtraction *)game, need) == 0 &&
           heap_game_narrow_table(game, need, table);
}

/* A period answers every heap at once, so a short search for one comes before the sieve. */
static bool search_briefly(struct subtraction *game, uint64_t heap, grundy_error *error)
{
    uint64_t patience = PERIOD_SEARCH_OPTIONS / amounts_count_up_to(&game->amounts, UINT64_MAX);
    struct period period;
    return patience <= game->heaps.least_proof_count ||
           heap_game_find_period(&game->heaps.game, NEED_VALUE, smaller(heap + 1, patience),
                                 &period, error);
}

static bool sieve_past(struct subtraction *game, uint64_t heap, grundy_error *error)
{
    struct game *base = &game->heaps.game;
    const uint64_t steps_before = loss_sieve_steps(&game->sieve);
    uint64_t last = smaller(heap + heap / SPARE_FRACTION, game->max_sieved - 1);
    uint64_t count = (last / SEGMENT_COUNT + 1) * SEGMENT_COUNT;
    struct amounts listed = {0};
    bool grown =
        (!game->family || game->family->list(&listed, count, &base->settings.observer, error)) &&
        loss_sieve_grow(&game->sieve, game->family ? &listed : &game->amounts, count,
                        &base->settings.observer, base->threads, error);
    buffer_free(&listed.ranges);
    base->nsteps += loss_sieve_steps(&game->sieve) - steps_before;
    return grown;
}

static bool knows_outcome(const struct game *game, uint64_t heap)
{
    uint64_t value = 0;
    return game_peek(game, NEED_OUTCOME, &heap, &value);
}

bool subtraction_extend(struct game *game, enum need need, const uint64_t *heap,
                        grundy_error *error)
{
    struct subtraction *subtraction = (struct subtraction *)game;
    if (need == NEED_VALUE || subtraction->max_sieved == 0 || subtraction->sieve.is_too_dense)
        return heap_game_extend(game, need, heap, error);
    if (heap && *heap >= SEGMENT_COUNT && *heap < subtraction->max_sieved)
        return (subtraction->family || search_briefly(subtraction, *heap, error)) &&
               (knows_outcome(game, *heap) || sieve_past(subtraction, *heap, error));
    if (subtraction->family && (!heap || *heap >= subtraction->max_sieved))
        return fail_over_budget(error, "this heap is beyond the table, which ends at",
                                subtraction->max_sieved - 1, subtraction->sieve_bound,
                                subtraction->heaps.why_no_proof);
    return heap_game_extend(game, need, heap, error);
}
