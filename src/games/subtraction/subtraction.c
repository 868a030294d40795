/*
 * With m the largest amount, a value depends only on the m before it. So once the table's last m
 * values have stood in it before, it repeats for ever. The same goes for outcomes alone.
 */
#include "games/subtraction/subtraction.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/platform.h"
#include "games/allocate.h"
#include "games/heaps/heap_game.h"
#include "games/subtraction/filling.h"
#include "games/subtraction/subtraction_game.h"

enum {
    DEFAULT_MAX_HEAP = 100000000,
    SCATTERED_AMOUNTS_PER_RANGE = 16, /* with longer ranges than this, sliding counts are faster */
    FEW_AMOUNTS = 160,                /* such a set is searched to the end, whatever that costs */
};

/*
 * Thousands of amounts take many minutes to reach the default limit. A heap that is asked for is
 * worth that, but a search for a period is not, so it ends after a few seconds' work.
 */
#define PERIOD_BUDGET (DEFAULT_BUDGET * 9 / 10)

static bool list_family(struct subtraction *game, uint64_t count, grundy_error *error)
{
    struct amounts longer = {0};
    bool listed = game->family->list(&longer, count, &game->heaps.game.settings.observer, error);
    buffer_free(listed ? &game->amounts.ranges : &longer.ranges);
    if (listed)
        game->amounts = longer;
    return listed;
}

static bool is_scattered(const struct amounts *amounts, uint64_t limit)
{
    return amounts_count_up_to(amounts, limit) <=
           SCATTERED_AMOUNTS_PER_RANGE * amounts_nranges(amounts);
}

static bool fill(struct heap_game *heaps, uint64_t count, grundy_error *error)
{
    struct subtraction *game = (struct subtraction *)heaps;
    const struct amounts *amounts = &game->amounts;
    lazy_index_drop(&game->moves);
    if (game->family && !list_family(game, count, error))
        return false;
    struct subtraction_job job = {&heaps->table,         amounts,       count,
                                  &heaps->game.settings, &heaps->meter, heaps->game.threads,
                                  .heaps = heaps};
    return (!is_scattered(amounts, count) || fill_by_masks(&job, error)) &&
           (!subtraction_job_goes_on(&job) || fill_by_ranges(&job, error));
}

/* From where the last values first stand, the table repeats, and they stand once in each period. */
static struct cycle find_cycle_in_bytes(const uint8_t *values, size_t count, size_t length)
{
    const uint8_t *end = values + count;
    const uint8_t *first = (const uint8_t *)find_bytes(values, count - 1, end - length, length);
    if (!first)
        return (struct cycle){0};
    const uint8_t *second =
        (const uint8_t *)find_bytes(first + 1, (size_t)(end - first - 1), end - length, length);
    size_t period = (size_t)(second - first);
    size_t start = (size_t)(first - values);
    while (start > 0 && values[start - 1] == values[start - 1 + period])
        start--;
    return cycle_of(start, period);
}

static struct cycle prove(const struct heap_game *heaps, enum need need)
{
    const struct heap_table *table = &heaps->table;
    uint64_t length = larger(amounts_largest(&((const struct subtraction *)heaps)->amounts), 1);
    /* A value is at most the largest amount, so these are bytes. */
    if (need == NEED_VALUE && length <= UINT8_MAX && length < table->count)
        return find_cycle_in_bytes(table->values, table->count, length);
    return heap_table_find_cycle(table, need, length, 0);
}

static bool describe(const struct game *game, struct buffer *text)
{
    const struct subtraction *subtraction = (const struct subtraction *)game;
    if (subtraction->family)
        return buffer_printf(text, "Take %s from one heap.", subtraction->family->description);
    return amounts_describe(amounts_begin(&subtraction->amounts),
                            amounts_nranges(&subtraction->amounts), text);
}

static bool spell_rules(const struct heap_game *heaps, struct buffer *text)
{
    const struct subtraction *game = (const struct subtraction *)heaps;
    bool written = buffer_printf(text, "subtraction:%s", game->family ? game->family->name : "");
    for (size_t i = 0; written && !game->family && i < amounts_nranges(&game->amounts); i++)
        written =
            buffer_printf(text, "%" PRIu64 "..%" PRIu64 ",", amounts_begin(&game->amounts)[i].low,
                          amounts_begin(&game->amounts)[i].high);
    return written;
}

static bool adopt(struct heap_game *heaps)
{
    struct subtraction *game = (struct subtraction *)heaps;
    grundy_error unheard;
    lazy_index_drop(&game->moves);
    return !game->family || list_family(game, heaps->table.count, &unheard);
}

static uint64_t count_range_ends(const struct game *game, enum need need)
{
    (void)need;
    return 2 * amounts_nranges(&((const struct subtraction *)game)->amounts);
}

static int64_t range_end_at(const struct game *game, enum need need, uint64_t index)
{
    (void)need;
    return (int64_t)buffer_numbers(&((const struct subtraction *)game)->amounts.ranges)[index];
}

static const struct proof proof = {
    .kind = "subtraction",
    .parts = (const struct proof_part[]){
        {"amounts", PART_PAIRS, range_end_at, count_range_ends}, HEAP_PROOF_PARTS, {0}}};

static void destroy(struct game *game)
{
    buffer_free(&((struct subtraction *)game)->amounts.ranges);
    lazy_index_drop(&((struct subtraction *)game)->moves);
    loss_sieve_free(&((struct subtraction *)game)->sieve);
    heap_game_destroy(game);
}

static const struct game_class subtraction_class = {
    .notation = &taking_notation,
    .misere_rule = &tame_rule,
    .look_up = subtraction_look_up,
    .narrow_table = subtraction_narrow_table,
    .extend = subtraction_extend,
    .find_move = subtraction_find_move,
    .describe = describe,
    .find_period = heap_game_find_period,
    .find_details = heap_game_find_details,
    .proof = &proof,
    .destroy = destroy,
};

static const struct heap_method method = {fill,
                                          prove,
                                          spell_rules,
                                          adopt,
                                          .proves_outcomes = true,
                                          .growth_percent = 300,
                                          .least_count = 1 << 14};

/* The sieve is for many scattered amounts. With its lists, it is reckoned at a byte per heap. */
static void allow_sieve(struct subtraction *game, uint64_t namounts)
{
    const struct settings *settings = &game->heaps.game.settings;
    const struct amount_family *family = game->family;
    uint64_t max_heap =
        heap_game_max_heap(settings, family ? family->default_max_sieved : DEFAULT_MAX_HEAP);
    bool suits = family ? family->default_max_sieved > 0
                        : namounts > FEW_AMOUNTS && is_scattered(&game->amounts, max_heap);
    if (!suits || settings->solver == SOLVER_TABLE)
        return;
    game->max_sieved = heap_game_max_count(settings, max_heap, 1, &game->sieve_bound);
    /* An outcomes' period would not tell values of 1 apart, but an infinite set gets none. */
    game->heaps.game.outcomes_serve_misere = family;
}

struct game *subtraction_open(struct amounts *amounts, const struct amount_family *family,
                              const struct settings *settings, grundy_error *error)
{
    assert(!family || amounts_nranges(amounts) == 0);
    amounts_tidy(amounts);
    if (amounts_nranges(amounts) == 1 && settings->solver == SOLVER_AUTO) {
        struct range range = *amounts_begin(amounts);
        buffer_free(&amounts->ranges);
        return one_range_open(range, settings, error);
    }
    struct subtraction *game = game_allocate(sizeof *game, &subtraction_class, settings, error);
    if (!game) {
        buffer_free(&amounts->ranges);
        return NULL;
    }
    game->amounts = *amounts;
    game->family = family;

    /* A value is at most the number of options. */
    uint64_t max_heap =
        heap_game_max_heap(settings, family ? family->default_max_heap : DEFAULT_MAX_HEAP);
    uint64_t max_value = amounts_count_up_to(amounts, max_heap);
    unsigned value_nbytes = max_value <= UINT8_MAX ? 1 : max_value <= UINT16_MAX ? 2 : 4;
    if (family)
        game->heaps.why_no_proof = "no period can be proved for an infinite set";
    else if (amounts_largest(amounts) > max_heap)
        game->heaps.why_no_proof = "a period's proof needs a table longer than the largest amount";
    game->heaps.least_proof_count = amounts_largest(amounts);
    heap_game_init(&game->heaps, &method, max_heap, family ? family->value_nbytes : value_nbytes,
                   max_value > FEW_AMOUNTS ? PERIOD_BUDGET : NO_BUDGET);
    allow_sieve(game, max_value);
    return &game->heaps.game;
}
