/*
 * Guy and Smith's theorem: with k the last nonzero digit's place and t >= 1, if G(n + p) = G(n) for
 * t <= n < 2t + p + k, then it holds for every n >= t.
 */
#include "games/octal/octal.h"

#include <stdlib.h>

#include "games/allocate.h"
#include "games/heaps/heap_game.h"
#include "games/octal/rare.h"
#include "games/octal/scanning.h"

enum {
    DEFAULT_MAX_HEAP = 1 << 20,
    LEAST_STAGE = 256,
    LEAST_SHARED_HEAP = 8000 /* smaller ones take less time than handing them to a thread */
};

struct octal {
    struct heap_game heaps;
    struct octal_table table;
    uint32_t nvalues;
};

static bool grow_mirror(struct octal *game, uint64_t capacity)
{
    struct octal_table *table = &game->table;
    uint64_t count = game->heaps.table.count;
    table->values = game->heaps.table.values;
    if (capacity <= table->capacity)
        return true;
    uint16_t *mirror = realloc(table->mirror, capacity * sizeof *mirror);
    if (!mirror)
        return false;
    memmove(mirror + capacity - count, mirror + table->capacity - count, count * sizeof *mirror);
    table->mirror = mirror;
    table->capacity = capacity;
    return true;
}

/*
 * A game without rare values may take many minutes to reach the default limit. A heap that is asked
 * for is worth that, but a search for a period is not, so it ends after about this much work.
 */
static bool is_too_slow_to_search(const struct octal_job *job)
{
    const uint64_t max_nsplits = 150000000000;
    return job->count * job->nsplits * octal_count_splitting(&job->table->rules) > max_nsplits;
}

/* In stages, since the best mask and the best method change as the table grows. */
static bool fill(struct heap_game *heaps, uint64_t count, grundy_error *error)
{
    struct octal *game = (struct octal *)heaps;
    const struct settings *settings = &heaps->game.settings;
    struct octal_job job = {.table = &game->table,
                            .count = heaps->table.count,
                            .nvalues = game->nvalues,
                            .observer = &settings->observer,
                            .max_count = heaps->max_count};
    bool filled = grow_mirror(game, count);
    while (filled && job.count < count && !job.outgrown) {
        uint64_t start = job.count;
        job.end = smaller(start + larger(start / 8, LEAST_STAGE), count);
        job.threads = start < LEAST_SHARED_HEAP ? 1 : machine_threads(heaps->game.threads);
        job.nsplits = start / 2;
        filled = settings->solver == SOLVER_TABLE || fill_by_rare_values(&job);
        if (filled && job.count == start && !job.outgrown)
            filled = fill_by_scanning(&job);
        if (filled && settings->max_heap == MAX_HEAP_UNSET && is_too_slow_to_search(&job))
            heaps->search_count = smaller(heaps->search_count, count);
    }
    heaps->table.count = job.count;
    game->nvalues = job.nvalues;
    if (job.outgrown) {
        heaps->max_count = heaps->search_count = job.count;
        heaps->bound = BOUND_FIXED;
        heaps->why_no_proof = "the next value would pass the limit of 65535";
    }
    return filled || fail_memory(error);
}

/* The theorem holds for some t and p exactly if just over half the table, its end, stood before. */
static struct cycle prove(const struct heap_game *heaps, enum need need)
{
    uint64_t length =
        (heaps->table.count + ((const struct octal *)heaps)->table.rules.last + 1) / 2;
    return heap_table_find_cycle(&heaps->table, need, length, 1);
}

/* Advances *part to the least one, not before it, whose split of `rest` has the target value. */
static bool find_split(const struct octal *game, uint64_t rest, uint64_t target, uint64_t *part)
{
    const struct heap_game *heaps = &game->heaps;
    uint64_t end = octal_parts_end(&game->table.rules, rest);
    if (target >= game->nvalues || *part >= end)
        return false;
    const struct cycle *cycle = heap_game_cycle(heaps, NEED_VALUE);
    /* Once both parts are past the preperiod, the splits repeat. */
    if (cycle)
        end = smaller(end, larger(*part, cycle->preperiod) + cycle->period.value);
    if (rest < heaps->table.count)
        *part = octal_find_split(&game->table, rest, (uint32_t)target, *part, end);
    while (*part < end && (heap_game_at(heaps, NEED_VALUE, *part) ^
                           heap_game_at(heaps, NEED_VALUE, rest - *part)) != target)
        ++*part;
    return *part < end;
}

static bool find_move(const struct game *game, enum need need, const uint64_t *heap,
                      uint64_t target, struct move *move)
{
    (void)need;
    const struct octal *octal = (const struct octal *)game;
    const struct octal_rules *rules = &octal->table.rules;
    for (; move->choice <= smaller(rules->last, *heap); move->choice++, move->part = 0) {
        unsigned digit = rules->digits[move->choice];
        uint64_t rest = *heap - move->choice;
        if (move->part == 0 && digit & (rest ? LEAVES_ONE_HEAP : LEAVES_NOTHING) &&
            heap_game_at(&octal->heaps, NEED_VALUE, rest) == target)
            return true;
        move->part = larger(move->part, 1);
        if (digit & LEAVES_TWO_HEAPS && find_split(octal, rest, target, &move->part))
            return true;
    }
    return false;
}

static bool each_option(const struct game *game, const uint64_t *heap, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    (void)count, (void)error;
    const struct octal_rules *rules = &((const struct octal *)game)->table.rules;
    for (unsigned amount = 0; amount <= smaller(rules->last, *heap); amount++) {
        uint64_t rest = *heap - amount;
        if (rules->digits[amount] & (rest ? LEAVES_ONE_HEAP : LEAVES_NOTHING) &&
            !visit_play(visitor, (struct play){0, {amount, 0}, heap, &rest, rest > 0}))
            return true;
        uint64_t end = octal_splits(rules, amount) ? octal_parts_end(rules, rest) : 0;
        for (uint64_t part = 1; part < end; part++)
            if (!visit_play(
                    visitor,
                    (struct play){0, {amount, part}, heap, (uint64_t[]){part, rest - part}, 2}))
                return true;
    }
    return true;
}

static bool describe(const struct game *game, struct buffer *text)
{
    static const char *const leavings[] = {NULL,
                                           "nothing",
                                           "one heap",
                                           "nothing or one heap",
                                           "two heaps",
                                           "nothing or two heaps",
                                           "one heap or two",
                                           "nothing, one heap or two"};
    const struct octal_rules *rules = &((const struct octal *)game)->table.rules;
    if (!rules->digits[0] && !rules->last)
        return buffer_printf(text, "There are no moves.");
    bool written = buffer_printf(text, "From one heap");
    const char *joint = ",";
    for (unsigned amount = 0; amount <= rules->last; amount++) {
        if (!rules->digits[amount])
            continue;
        written &= amount ? buffer_printf(text, "%s take %u and leave %s", joint, amount,
                                          leavings[rules->digits[amount]])
                          : buffer_printf(text, ", take nothing and split it into two%s heaps",
                                          rules->unequal_parts ? " unequal" : "");
        joint = "; or";
    }
    return written && buffer_printf(text, ".");
}

static void destroy(struct game *game)
{
    free(((struct octal *)game)->table.mirror);
    heap_game_destroy(game);
}

static const struct game_class octal_class = {
    .notation = &splitting_notation,
    .look_up = heap_game_look_up,
    .extend = heap_game_extend,
    .find_move = find_move,
    .describe = describe,
    .each_option = each_option,
    .find_period = heap_game_find_period,
    .destroy = destroy,
};

/* The scratch is the mirror, the rare heaps and the sieve. */
static const struct heap_method method = {fill, prove, .growth_percent = 12, .scratch_nbytes = 5};

struct game *octal_open(const struct octal_rules *rules, const struct settings *settings,
                        grundy_error *error)
{
    struct octal *game = game_allocate(sizeof *game, &octal_class, settings, error);
    if (!game)
        return NULL;
    game->table = (struct octal_table){.rules = *rules, .kernel = kernel_for(settings->isa)};
    game->nvalues = 1;
    if (rules->unequal_parts)
        game->heaps.why_no_proof = "no period is known for Grundy's game (G(n + p) = G(n) for "
                                   "t <= n < 2t + 2p would prove one)";
    heap_game_init(&game->heaps, &method, heap_game_max_heap(settings, DEFAULT_MAX_HEAP),
                   sizeof *game->table.values);
    return &game->heaps.game;
}

struct game *grundys_game_open(const struct settings *settings, grundy_error *error)
{
    return octal_open(&(struct octal_rules){{LEAVES_TWO_HEAPS}, .unequal_parts = true}, settings,
                      error);
}
