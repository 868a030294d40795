/* A move changes each binary column by at most K, so it cannot keep them all at 0 mod K + 1. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/classic/classic.h"
#include "games/classic/formula_game.h"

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

/*
 * Heaps are settled from the first to the last, and each from its top bit down, going only where a
 * winning move remains. Once the heaps that may change are chosen, the others fix how many ones
 * each column needs from them, and it is best to give those to the heaps with the most room. Which
 * to choose has no such rule, so the choices are tried.
 */
enum { NCOLUMNS = 63, MAX_CHANGED = 256 /* bounds the recursion */ };

enum { STEPS_PER_BIT = 4, STEPS_PER_ROOM = 32 };

struct hunt {
    const uint64_t *heaps;
    uint64_t *after;
    size_t count;
    uint64_t modulus;
    uint64_t columns[NCOLUMNS]; /* the ones of all that is not open to change */
    unsigned nbits;
    /* The top column that is not 0 mod K + 1 must lose this many ones, and can gain none. */
    unsigned top;
    uint64_t ntop_wanted;
    size_t *ntop_from;           /* by heap: how many from there on have that bit */
    uint64_t rooms[MAX_CHANGED]; /* the largest that each open heap may be */
    size_t nopen;
    struct meter meter;
    grundy_error *error;
    struct play_visitor visitor;
    bool is_over, has_failed;
};

/* Once this is false, a choice that seemed impossible may not be, so nothing more is shown. */
static bool spend(struct hunt *hunt, uint64_t steps)
{
    if (!hunt->is_over && !meter_spend(&hunt->meter, steps, hunt->error))
        hunt->is_over = hunt->has_failed = true;
    return !hunt->is_over;
}

static void show(struct hunt *hunt)
{
    hunt->is_over = !visit_play(
        hunt->visitor,
        (struct play){.before = hunt->heaps, .after = hunt->after, .nafter = hunt->count});
}

static void add_ones(struct hunt *hunt, uint64_t bits, uint64_t change)
{
    for (; bits; bits &= bits - 1)
        hunt->columns[lowest_bit(bits)] += change;
}

static int compare_falling(const void *a, const void *b)
{
    return compare_numbers(b, a);
}

static bool open_heaps_suffice(struct hunt *hunt)
{
    uint64_t rooms[MAX_CHANGED];
    memcpy(rooms, hunt->rooms, hunt->nopen * sizeof *rooms);
    for (unsigned bit = hunt->nbits; bit-- > 0;) {
        uint64_t nwanted = (hunt->modulus - hunt->columns[bit] % hunt->modulus) % hunt->modulus;
        meter_charge(&hunt->meter, STEPS_PER_ROOM * (1 + hunt->nopen));
        if (nwanted > hunt->nopen)
            return false;
        if (nwanted > 0)
            qsort(rooms, hunt->nopen, sizeof *rooms, compare_falling);
        for (size_t i = 0; i < nwanted; i++)
            if (__builtin_sub_overflow(rooms[i], UINT64_C(1) << bit, &rooms[i]))
                return false;
    }
    return true;
}

static uint64_t top_bit_of(const struct hunt *hunt, size_t heap)
{
    return hunt->heaps[heap] >> hunt->top & 1;
}

/* May up to `nleft` more heaps from `first` on be opened so that they suffice? */
static bool can_finish(struct hunt *hunt, size_t first, uint64_t nleft, uint64_t ntop)
{
    uint64_t ntop_missing = hunt->ntop_wanted - smaller(ntop, hunt->ntop_wanted);
    nleft = smaller(nleft, hunt->count - first);
    if (ntop_missing > nleft)
        return false;
    if (nleft == 0)
        return open_heaps_suffice(hunt);
    bool can = false;
    for (size_t i = first; !can && i + nleft <= hunt->count && hunt->ntop_from[i] >= ntop_missing;
         i++) {
        if (!spend(hunt, (uint64_t)STEPS_PER_BIT * hunt->nbits))
            return false;
        add_ones(hunt, hunt->heaps[i], UINT64_MAX);
        hunt->rooms[hunt->nopen++] = hunt->heaps[i];
        can = can_finish(hunt, i + 1, nleft - 1, ntop + top_bit_of(hunt, i));
        hunt->nopen--;
        add_ones(hunt, hunt->heaps[i], 1);
    }
    return can;
}

/* The same, if this heap becomes `front` plus at most `room`. Its own ones are not counted. */
static bool can_become(struct hunt *hunt, size_t heap, uint64_t front, uint64_t room,
                       uint64_t nleft, uint64_t ntop)
{
    add_ones(hunt, front, 1);
    hunt->rooms[hunt->nopen++] = room;
    bool can = can_finish(hunt, heap + 1, nleft, ntop);
    hunt->nopen--;
    add_ones(hunt, front, UINT64_MAX);
    return can;
}

/* Lowers *size to the next that the heap can become. False if there is none. */
static bool next_size(struct hunt *hunt, size_t heap, uint64_t *size, uint64_t nleft, uint64_t ntop)
{
    for (uint64_t ones = *size; ones; ones &= ones - 1) {
        uint64_t front = ones & (ones - 1);
        uint64_t bit = ones - front;
        if (!can_become(hunt, heap, front, bit - 1, nleft, ntop))
            continue;
        while (bit /= 2)
            front |= can_become(hunt, heap, front | bit, bit - 1, nleft, ntop) ? bit : 0;
        *size = front;
        return true;
    }
    return false;
}

/* The heaps before `first` are settled. Those that change the rest later come first. */
static void settle_from(struct hunt *hunt, size_t first, uint64_t nleft, uint64_t ntop)
{
    if (open_heaps_suffice(hunt) && spend(hunt, 0))
        show(hunt);
    for (size_t i = hunt->count; nleft > 0 && i-- > first && spend(hunt, 0);) {
        uint64_t ntop_now = ntop + top_bit_of(hunt, i);
        uint64_t *size = &hunt->after[i];
        add_ones(hunt, *size, UINT64_MAX);
        bool can_change = *size && can_become(hunt, i, 0, *size - 1, nleft - 1, ntop_now);
        while (can_change && !hunt->is_over && next_size(hunt, i, size, nleft - 1, ntop_now)) {
            add_ones(hunt, *size, 1);
            settle_from(hunt, i + 1, nleft - 1, ntop_now);
            add_ones(hunt, *size, UINT64_MAX);
        }
        *size = hunt->heaps[i];
        add_ones(hunt, *size, 1);
    }
}

/* Returns how many heaps are not empty. */
static size_t survey(struct hunt *hunt)
{
    size_t nfilled = 0;
    for (size_t i = 0; i < hunt->count; i++) {
        add_ones(hunt, hunt->heaps[i], 1);
        nfilled += hunt->heaps[i] > 0;
    }
    for (unsigned bit = 0; bit < NCOLUMNS; bit++)
        if (hunt->columns[bit] % hunt->modulus)
            hunt->top = bit;
    for (unsigned bit = 0; bit < NCOLUMNS; bit++)
        hunt->nbits = hunt->columns[bit] ? bit + 1 : hunt->nbits;
    hunt->ntop_wanted = hunt->columns[hunt->top] % hunt->modulus;
    for (size_t i = hunt->count; i-- > 0;)
        hunt->ntop_from[i] = hunt->ntop_from[i + 1] + top_bit_of(hunt, i);
    return nfilled;
}

static bool hunt_for_plays(struct hunt *hunt, grundy_error *error)
{
    /* With so few heaps, only the empty position loses. */
    if (survey(hunt) < hunt->modulus) {
        show(hunt);
        return true;
    }
    if (hunt->modulus - 1 > MAX_CHANGED)
        return fail(error, GRUNDY_OUT_OF_REACH,
                    "moves among more than K heaps are found for K up to %d", MAX_CHANGED);
    memcpy(hunt->after, hunt->heaps, hunt->count * sizeof *hunt->after);
    settle_from(hunt, 0, hunt->modulus - 1, 0);
    return !hunt->has_failed;
}

static bool each_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    const size_t count = position->count;
    struct hunt hunt = {.heaps = position->numbers,
                        .after = calloc(count, sizeof *hunt.after),
                        .count = count,
                        .modulus = most_heaps_of(game) + 1,
                        .ntop_from = calloc(count + 1, sizeof *hunt.ntop_from),
                        .meter = meter_of(&game->settings, DEFAULT_BUDGET,
                                          "this position has too many choices of heaps to search "
                                          "for its winning moves; --max-heap lifts that limit"),
                        .error = error,
                        .visitor = visitor};
    bool listed = hunt.after && hunt.ntop_from ? hunt_for_plays(&hunt, error) : fail_memory(error);
    free(hunt.after);
    free(hunt.ntop_from);
    return listed;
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
    .theorem = THEOREM_OF_OUTCOMES,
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
