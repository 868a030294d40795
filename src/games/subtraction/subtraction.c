/*
 * With m the largest amount, a value depends only on the m before it. So once the table's last m
 * values have stood in it before, it repeats for ever. The same goes for outcomes alone.
 */
#include "games/subtraction/subtraction.h"

#include <inttypes.h>

#include "games/subtraction/masks.h"
#include "games/subtraction/ranges.h"

enum {
    DEFAULT_MAX_HEAP = 100000000,
    MASK_AMOUNTS_PER_RANGE = 16, /* with longer ranges than this, sliding counts are faster */
    MAX_RANGES_DESCRIBED = 20
};

struct subtraction {
    struct heap_game heaps;
    struct amounts amounts;
    const struct amount_family *family;
};

static bool fill(struct heap_game *heaps, uint64_t count, grundy_error *error)
{
    struct subtraction *game = (struct subtraction *)heaps;
    struct amounts *amounts = &game->amounts;
    if (game->family) {
        struct amounts longer = {0};
        bool listed = game->family->list(&longer, count, error);
        buffer_free(listed ? &amounts->ranges : &longer.ranges);
        if (!listed)
            return false;
        *amounts = longer;
    }
    const struct settings *settings = &heaps->game.settings;
    if (amounts_count_up_to(amounts, count) <= MASK_AMOUNTS_PER_RANGE * amounts_nranges(amounts))
        fill_by_masks(&heaps->table, amounts, count, settings);
    return heaps->table.count == count ||
           fill_by_ranges(&heaps->table, amounts, count, &settings->observer, error);
}

static struct cycle prove(const struct heap_game *heaps, enum need need)
{
    uint64_t largest = amounts_largest(&((const struct subtraction *)heaps)->amounts);
    return heap_table_find_cycle(&heaps->table, need, larger(largest, 1), 0);
}

static bool find_move(const struct game *game, enum need need, const uint64_t *heap,
                      uint64_t target, struct move *move)
{
    const struct subtraction *subtraction = (const struct subtraction *)game;
    const struct range *ranges = amounts_begin(&subtraction->amounts);
    for (size_t i = 0; i < amounts_nranges(&subtraction->amounts) && ranges[i].low <= *heap; i++) {
        uint64_t most = smaller(ranges[i].high, *heap);
        for (uint64_t amount = larger(ranges[i].low, move->choice); amount <= most; amount++) {
            if (heap_game_at(&subtraction->heaps, need, *heap - amount) == target) {
                move->choice = amount;
                return true;
            }
        }
    }
    return false;
}

static bool describe(const struct game *game, struct buffer *text)
{
    const struct subtraction *subtraction = (const struct subtraction *)game;
    if (subtraction->family)
        return buffer_printf(text, "Take %s from one heap.", subtraction->family->description);
    const struct range *ranges = amounts_begin(&subtraction->amounts);
    size_t nranges = amounts_nranges(&subtraction->amounts);
    bool written = buffer_printf(text, "Take from one heap an amount in {");
    for (size_t i = 0; i < smaller(nranges, MAX_RANGES_DESCRIBED); i++) {
        written &= buffer_printf(text, "%s%" PRIu64, i ? ", " : "", ranges[i].low);
        if (ranges[i].high > ranges[i].low)
            written &=
                buffer_printf(text, "%s%" PRIu64, ranges[i].high > ranges[i].low + 1 ? ".." : ", ",
                              ranges[i].high);
    }
    return written && buffer_printf(text, "%s}.", nranges > MAX_RANGES_DESCRIBED ? ", ..." : "");
}

static void destroy(struct game *game)
{
    buffer_free(&((struct subtraction *)game)->amounts.ranges);
    heap_game_destroy(game);
}

static const struct game_class subtraction_class = {
    .notation = &taking_notation,
    .misere_rule = &tame_rule,
    .look_up = heap_game_look_up,
    .extend = heap_game_extend,
    .find_move = find_move,
    .describe = describe,
    .find_period = heap_game_find_period,
    .destroy = destroy,
};

static const struct heap_method method = {fill, prove, .proves_outcomes = true,
                                          .growth_percent = 300};

struct game *subtraction_open(struct amounts *amounts, const struct amount_family *family,
                              const struct settings *settings, grundy_error *error)
{
    struct subtraction *game = game_allocate(sizeof *game, &subtraction_class, settings, error);
    if (!game) {
        buffer_free(&amounts->ranges);
        return NULL;
    }
    amounts_tidy(amounts);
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
    heap_game_init(&game->heaps, &method, max_heap, family ? family->value_nbytes : value_nbytes);
    return &game->heaps.game;
}
