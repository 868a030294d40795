/* A move changes each binary column by at most K, so it cannot keep them all at 0 mod K + 1. */
#include <inttypes.h>

#include "games/classic/classic.h"
#include "games/classic/formula_game.h"
#include "games/classic/moore_moves.h"

struct moore {
    struct game game;
    uint64_t most_heaps;
};

static uint64_t most_heaps_of(const struct game *game)
{
    return ((const struct moore *)game)->most_heaps;
}

/* Counts in all 64 columns at once: plane i has bit i of each column's count. */
static inline __attribute__((always_inline)) bool
has_odd_column(const uint64_t *heaps, size_t count, uint64_t modulus, unsigned nplanes)
{
    uint64_t planes[64];
    memset(planes, 0, nplanes * sizeof *planes);
    for (size_t i = 0; i < count; i++) {
        uint64_t carries = heaps[i];
        uint64_t full = UINT64_MAX;
        for (unsigned bit = 0; bit < nplanes; bit++) {
            planes[bit] ^= carries;
            carries &= ~planes[bit];
            full &= modulus >> bit & 1 ? planes[bit] : UINT64_MAX;
        }
        for (unsigned bit = 0; bit < nplanes; bit++)
            planes[bit] &= ~full;
    }
    uint64_t odd = 0;
    for (unsigned bit = 0; bit < nplanes; bit++)
        odd |= planes[bit];
    return odd;
}

static bool wins(const struct game *game, const uint64_t *heaps, size_t count)
{
    uint64_t modulus = most_heaps_of(game) + 1;
    /* The commonest rule gets a loop of its own. */
    return modulus == 3 ? has_odd_column(heaps, count, 3, 2)
                        : has_odd_column(heaps, count, modulus, highest_bit(modulus) + 1);
}

static bool judge(const struct game *game, enum need need, const uint64_t *heaps, size_t count,
                  struct verdict *verdict)
{
    if (need == NEED_VALUE)
        return searched_rule.judge(game, need, heaps, count, verdict);
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= heaps[i];
    *verdict = (struct verdict){.wins = wins(game, heaps, count)};
    return is_in_range(bits);
}

static bool extend(struct game *game, enum need need, const uint64_t *heaps, size_t count,
                   grundy_error *error)
{
    return check_in_range(heaps, count, error) &&
           searched_rule.extend(game, need, heaps, count, error);
}

static bool each_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    return moore_each_play(position->numbers, position->count, most_heaps_of(game), &game->settings,
                           visitor, error);
}

/* Like an odometer, which skips the readings that change too many heaps. */
static bool each_option(const struct game *game, const uint64_t *heaps, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    uint64_t after[MAX_SEARCHED_NUMBERS];
    if (!check_in_range(heaps, count, error))
        return false;
    memcpy(after, heaps, count * sizeof *after);
    uint64_t nchanged = 0;
    for (size_t i = count; i-- > 0;) {
        nchanged -= after[i] != heaps[i];
        if (after[i] == 0 || nchanged == most_heaps_of(game)) {
            after[i] = heaps[i];
            continue;
        }
        after[i]--;
        nchanged++;
        if (!visit_play(visitor, (struct play){.before = heaps, .after = after, .nafter = count}))
            break;
        i = count;
    }
    return true;
}

static bool describe(const struct game *game, struct buffer *text)
{
    return buffer_printf(text, "Take any amounts from 1 to %" PRIu64 " heaps.",
                         most_heaps_of(game));
}

static void spell(const struct game *game, struct play play, struct spelling *spelling)
{
    (void)game;
    *spelling = (struct spelling){.rest = play.after, .bases = play.before, .nrest = play.nafter};
}

static bool explain(struct play play, struct buffer *text)
{
    bool written = true;
    for (size_t i = 0, nnamed = 0; i < play.nafter; i++)
        if (play.after[i] != play.before[i])
            written &= buffer_printf(text, "%s %" PRIu64 " from heap %zu", nnamed++ ? "," : "take",
                                     play.before[i] - play.after[i], i + 1);
    return written;
}

static bool apply(const struct game *game, struct play play, uint64_t *heaps)
{
    (void)game;
    memcpy(heaps, play.after, play.nafter * sizeof *heaps);
    return true;
}

static size_t max_length(const struct game *game, size_t count)
{
    (void)game;
    return count;
}

static bool names_win(const struct game *game, const struct position *position, uint64_t *changes,
                      size_t count, struct play *play)
{
    uint64_t nchanged = 0;
    *play = (struct play){.before = position->numbers, .after = changes, .nafter = count};
    if (count != position->count)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (-changes[i] > position->numbers[i])
            return false;
        nchanged += changes[i] != 0;
        changes[i] += position->numbers[i];
    }
    struct verdict verdict;
    return nchanged >= 1 && nchanged <= most_heaps_of(game) &&
           game->whole_rule->judge(game, NEED_OUTCOME, changes, count, &verdict) && !verdict.wins;
}

static const struct notation notation = {.spell = spell,
                                         .explain = explain,
                                         .apply = apply,
                                         .max_length = max_length,
                                         .names_win = names_win};

static const struct whole_rule column_rule = {judge, extend, .each_play = each_play};

static const struct game_class moore_class = {
    .notation = &notation,
    .whole_rule = &column_rule,
    .is_indivisible = true,
    .is_formula = true,
    .describe = describe,
    .each_option = each_option,
    .least_options = least_options_by_taking,
};

struct game *moore_open(const char *most_heaps, const struct settings *settings,
                        grundy_error *error)
{
    uint64_t most = 0;
    if (!decimal_parse(most_heaps, &most) || most == 0 || !is_in_range(most)) {
        fail(error, GRUNDY_BAD_ARGUMENT,
             "moore: cannot read '%.40s'; give the most heaps that a move may take from, 1 or "
             "more, like moore:2",
             most_heaps);
        return NULL;
    }
    struct moore *moore = game_allocate(sizeof *moore, &moore_class, settings, error);
    if (!moore)
        return NULL;
    moore->most_heaps = most;
    return &moore->game;
}
