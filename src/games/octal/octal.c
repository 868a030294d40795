#include "games/octal/octal.h"

#include <stdlib.h>

#include "games/allocate.h"
#include "games/heaps/heap_game.h"
#include "games/octal/filling.h"
#include "games/octal/octal_game.h"

enum {
    DEFAULT_MAX_HEAP = 1 << 20,
    LEAST_STAGE = 256,
    LEAST_SHARED_HEAP = 8000 /* smaller ones take less time than handing them to a thread */
};

enum { STEPS_PER_MEX = 500, STEPS_PER_VALUE = 20, SPLITS_PER_STEP = 2 };

/*
 * A game without rare values may take many minutes to reach the default limit. A heap that is asked
 * for is worth that, but a search for a period is not.
 */
#define PERIOD_BUDGET (DEFAULT_BUDGET * 15 / 2)

struct octal {
    struct octal_base base;
    struct octal_table table;
    uint32_t nvalues;
};

/* A table from the cache has neither a mirror nor a known bound on its values, until this is
 * called. */
static bool grow_mirror(struct octal *game, uint64_t capacity)
{
    struct octal_table *table = &game->table;
    uint64_t count = game->base.heaps.table.count;
    table->values = game->base.heaps.table.values;
    if (capacity <= table->capacity)
        return true;
    uint16_t *mirror = realloc(table->mirror, capacity * sizeof *mirror);
    if (!mirror)
        return false;
    if (table->capacity > 0) {
        memmove(mirror + capacity - count, mirror + table->capacity - count,
                count * sizeof *mirror);
    } else {
        unsigned bits = 0;
        for (uint64_t heap = 0; heap < count; heap++)
            bits |= mirror[capacity - 1 - heap] = table->values[heap];
        game->nvalues = bits ? 2U << highest_bit(bits) : 1;
    }
    table->mirror = mirror;
    table->capacity = capacity;
    return true;
}

/* The mirror would double the time to a first answer, and only many moves make up for that. */
static bool adopt(struct heap_game *heaps)
{
    struct octal *game = (struct octal *)heaps;
    enum print print = heaps->game.settings.print;
    game->table.values = heaps->table.values;
    game->nvalues = NVALUES;
    if (print == PRINT_MOVE || print == PRINT_MOVE_COUNT)
        grow_mirror(game, heaps->table.count);
    return true;
}

/* For the job's last heaps. Only splits grow dearer with the table, so only they end a search. */
static void charge(struct heap_game *heaps, const struct octal_job *job, uint64_t nheaps)
{
    const struct octal_rules *rules = &job->table->rules;
    meter_charge(&heaps->meter,
                 nheaps * job->nsplits * octal_count_splitting(rules) / SPLITS_PER_STEP);
    heaps->game.nsteps += nheaps * (STEPS_PER_MEX + STEPS_PER_VALUE * (job->nvalues + rules->last));
}

/* In stages, since the best mask and the best method change as the table grows. */
static bool fill(struct heap_game *heaps, uint64_t count, grundy_error *error)
{
    struct octal *game = (struct octal *)heaps;
    const struct settings *settings = &heaps->game.settings;
    bool filled = grow_mirror(game, count);
    struct octal_job job = {.table = &game->table,
                            .count = heaps->table.count,
                            .nvalues = game->nvalues,
                            .heaps = heaps};
    while (filled && job.count < count && !job.outgrown && !job.pauses) {
        uint64_t start = job.count;
        job.end = smaller(start + larger(start / 8, LEAST_STAGE), count);
        job.threads = start < LEAST_SHARED_HEAP ? 1 : machine_threads(heaps->game.threads);
        job.nsplits = start;
        filled = settings->solver == SOLVER_TABLE || fill_by_rare_values(&job);
        if (filled && job.count == start && !job.outgrown && !job.pauses)
            filled = fill_by_scanning(&job);
        charge(heaps, &job, job.count - start);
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

/* Advances *part to the least one, not before it, whose split of `rest` has the target value. */
static bool find_split(const struct octal *game, uint64_t rest, uint64_t target, uint64_t *part)
{
    const struct heap_game *heaps = &game->base.heaps;
    uint64_t end = octal_parts_end(&game->table.rules, rest);
    if (target >= game->nvalues || *part >= end)
        return false;
    const struct cycle *cycle = heap_game_cycle(heaps, NEED_VALUE);
    /* Once both parts are past the preperiod, the splits repeat. */
    if (cycle)
        end = smaller(end, larger(*part, cycle->preperiod) + cycle->period.value);
    if (rest < heaps->table.count && game->table.mirror)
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
        uint64_t rest = *heap - move->choice;
        if (move->part == 0 && octal_leaves_whole(rules, move->choice, rest) &&
            heap_game_at(&octal->base.heaps, NEED_VALUE, rest) == target)
            return true;
        move->part = larger(move->part, 1);
        if (octal_splits(rules, (unsigned)move->choice) &&
            find_split(octal, rest, target, &move->part))
            return true;
    }
    return false;
}

static bool spell_rules(const struct heap_game *heaps, struct buffer *text)
{
    const struct octal_rules *rules = octal_rules_of(&heaps->game);
    bool written = buffer_printf(text, "octal%s:", rules->unequal_parts ? ", unequal" : "");
    for (unsigned amount = 0; amount <= rules->last; amount++)
        written &= buffer_printf(text, "%u", rules->digits[amount]);
    return written;
}

static bool find_details(struct game *game, struct details *details, grundy_error *error)
{
    struct octal *octal = (struct octal *)game;
    struct mask mask;
    if (!heap_game_find_details(game, details, error))
        return false;
    struct octal_job job = {&octal->table, .count = heap_game_nstudied(&octal->base.heaps),
                            .nvalues = 2U << highest_bit(details->largest_value | 1)};
    if (!mask_choose(&mask, &job))
        return fail_memory(error);
    details->has_rare = true;
    details->rare_mask = mask.bits >> 1;
    details->nrare = mask.nrare;
    for (uint64_t heap = 1; heap < job.count; heap++)
        details->last_rare =
            mask_is_common(&mask, heap, octal->table.values[heap]) ? details->last_rare : heap;
    return true;
}

static const struct proof proof = {
    .kind = "octal",
    .needs_values = true,
    .parts = (const struct proof_part[]){
        {"code", PART_TABLE, octal_digit_at, octal_count_digits}, HEAP_PROOF_PARTS, {0}}};

static void destroy(struct game *game)
{
    free(((struct octal *)game)->table.mirror);
    heap_game_destroy(game);
}

static const struct game_class octal_class = {
    .notation = &splitting_notation,
    .look_up = heap_game_look_up,
    .narrow_table = heap_game_narrow_table,
    .extend = heap_game_extend,
    .find_move = find_move,
    .describe = octal_describe,
    .each_option = octal_each_option,
    .find_period = heap_game_find_period,
    .find_details = find_details,
    .proof = &proof,
    .destroy = destroy,
};

/* The scratch is the mirror, the rare heaps and the sieve. */
static const struct heap_method method = {fill,  octal_prove,          spell_rules,
                                          adopt, .growth_percent = 12, .scratch_nbytes = 5};

struct game *octal_open(const struct octal_rules *rules, const struct settings *settings,
                        grundy_error *error)
{
    if (settings->misere)
        return octal_misere_open(rules, settings, error);
    struct octal *game = game_allocate(sizeof *game, &octal_class, settings, error);
    if (!game)
        return NULL;
    game->table = (struct octal_table){.rules = *rules, .kernel = kernel_for(settings->isa)};
    game->base.rules = *rules;
    game->nvalues = 1;
    if (rules->unequal_parts)
        game->base.heaps.why_no_proof = "no period is known for Grundy's game (G(n + p) = G(n) for "
                                        "t <= n < 2t + 2p would prove one)";
    heap_game_init(&game->base.heaps, &method, heap_game_max_heap(settings, DEFAULT_MAX_HEAP),
                   sizeof *game->table.values, PERIOD_BUDGET);
    return &game->base.heaps.game;
}

struct game *grundys_game_open(const struct settings *settings, grundy_error *error)
{
    return octal_open(&(struct octal_rules){{LEAVES_TWO_HEAPS}, .unequal_parts = true}, settings,
                      error);
}
