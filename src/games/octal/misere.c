/* Here the heap table holds each heap's element of the quotient, in place of a value. */
#include <stdlib.h>

#include "games/allocate.h"
#include "games/heaps/heap_game.h"
#include "games/octal/octal_game.h"
#include "games/octal/quotient.h"
#include "games/search/searched.h"

/* The defaults end a failing search in seconds. --max-heap lifts them. */
enum {
    DEFAULT_MAX_HEAP = 100000,
    DEFAULT_MAX_ORDER = 1024,
    MAX_ORDER = 8192,
    COPIED_COUNT = 1 << 14
};

struct misere {
    struct octal_base base;
    struct quotient quotient;
};

static const struct monoid *monoid_of(const struct game *game)
{
    return &((const struct misere *)game)->quotient.monoid;
}

/* The largest quotient that may be tried, and what keeps it from being larger. */
static uint32_t max_order_for(const struct settings *settings, enum bound *bound)
{
    const bool is_default = settings->max_heap == MAX_HEAP_UNSET;
    uint32_t order = is_default ? DEFAULT_MAX_ORDER : MAX_ORDER;
    *bound = is_default ? BOUND_BY_HEAP : BOUND_FIXED;
    for (; (uint64_t)8 * order * order > settings->max_memory_nbytes && order > 2; order /= 2)
        *bound = BOUND_BY_MEMORY;
    return order;
}

/* A refinement may give new elements to all heaps. */
static bool fill(struct heap_game *heaps, uint64_t count, grundy_error *error)
{
    struct misere *game = (struct misere *)heaps;
    const struct settings *settings = &heaps->game.settings;
    const struct monoid *monoid = &game->quotient.monoid;
    enum bound bound = BOUND_FIXED;
    struct effort effort = {&game->base.rules, settings, &heaps->meter, error,
                            max_order_for(settings, &bound)};
    bool added = true;
    /* A proof is tried after each step: one heap too many can cost more than all before it. */
    count = smaller(count, heaps->table.count + heaps->table.count / 8 + 1);
    while (added && monoid_nheaps(monoid) < count && heap_game_report(heaps, monoid_nheaps(monoid)))
        added = quotient_add_heap(&game->quotient, &effort);
    heaps->table.count = monoid_nheaps(monoid);
    if (monoid->elements.nbytes)
        memcpy(heaps->table.values, monoid->elements.bytes, monoid->elements.nbytes);
    if (!added && error->status != GRUNDY_OUT_OF_REACH)
        return false;
    if (!added || meter_is_spent(&heaps->meter)) {
        heaps->max_count = heaps->search_count = heaps->table.count;
        heaps->bound = bound;
    }
    return true;
}

static bool covers(const struct heap_game *heaps, const uint64_t *numbers, size_t count)
{
    for (size_t i = 0; !heap_game_cycle(heaps, NEED_VALUE) && i < count; i++)
        if (numbers[i] >= heaps->table.count)
            return false;
    return heaps->table.count > 0;
}

static uint32_t times_heap(const struct game *game, uint32_t element, uint64_t heap)
{
    return monoid_times(monoid_of(game), element,
                        heap_game_at((const struct heap_game *)game, NEED_VALUE, heap));
}

static bool judge(const struct game *game, enum need need, const uint64_t *numbers, size_t count,
                  struct verdict *verdict)
{
    const struct heap_game *heaps = (const struct heap_game *)game;
    if (!covers(heaps, numbers, count))
        return searched_rule.judge(game, need, numbers, count, verdict);
    const struct monoid monoid = *monoid_of(game);
    const uint16_t *elements = heaps->table.values;
    uint32_t element = 0;
    for (size_t i = 0; i < count; i++)
        element = monoid_times(&monoid, element,
                               elements[numbers[i] < heaps->table.count
                                            ? numbers[i]
                                            : cycle_fold(heaps->cycles[NEED_VALUE], numbers[i])]);
    *verdict = (struct verdict){.wins = !monoid.loses[element]};
    return true;
}

static bool extend_heap(struct game *game, enum need need, const uint64_t *heap,
                        grundy_error *error)
{
    bool extended = heap_game_extend(game, NEED_VALUE, heap, error);
    game->moduli[need] = game->moduli[NEED_VALUE];
    return extended;
}

static bool extend(struct game *game, enum need need, const uint64_t *numbers, size_t count,
                   grundy_error *error)
{
    uint64_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = larger(largest, numbers[i]);
    if (!extend_heap(game, need, &largest, error) && error->status != GRUNDY_OUT_OF_REACH)
        return false;
    return covers((const struct heap_game *)game, numbers, count) ||
           searched_rule.extend(game, need, numbers, count, error);
}

/* Once both parts are past the preperiod, the splits repeat; so a period without a win ends them.
 */
static bool show_splits(const struct game *game, uint32_t others, uint64_t rest, struct play play,
                        struct play_visitor visitor)
{
    const struct cycle *cycle = heap_game_cycle((const struct heap_game *)game, NEED_VALUE);
    const uint64_t end = visitor.only ? smaller(visitor.only->move.part + 1,
                                                octal_parts_end(octal_rules_of(game), rest))
                                      : octal_parts_end(octal_rules_of(game), rest);
    uint64_t *part = &play.move.part;
    *part = visitor.only ? larger(visitor.only->move.part, 1) : 1;
    for (uint64_t last = *part;
         *part < end && (!cycle || *part <= larger(last, cycle->preperiod) + cycle->period.value);
         ++*part) {
        if (!monoid_of(game)
                 ->loses[times_heap(game, times_heap(game, others, *part), rest - *part)])
            continue;
        last = *part;
        if (!visit_play(visitor, play))
            return false;
        if (visitor.skips_parts)
            break;
    }
    return true;
}

static bool show_heap(const struct game *game, uint32_t others, uint64_t heap, size_t index,
                      struct play_visitor visitor)
{
    const struct octal_rules *rules = octal_rules_of(game);
    for (unsigned amount = 0; amount <= smaller(rules->last, heap); amount++) {
        struct play play = {index, .move.choice = amount};
        uint64_t rest = heap - amount;
        if (octal_leaves_whole(rules, amount, rest) &&
            monoid_of(game)->loses[times_heap(game, others, rest)] && !visit_play(visitor, play))
            return false;
        if (octal_splits(rules, amount) && !show_splits(game, others, rest, play, visitor))
            return false;
    }
    return true;
}

/* A monoid has no division, so the other heaps are those before times those after. */
static bool each_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    const uint64_t *heaps = position->numbers;
    const size_t count = position->count;
    if (!covers((const struct heap_game *)game, heaps, count))
        return searched_rule.each_play(game, position, visitor, error);
    uint16_t few[64];
    uint16_t *after = count < COUNT_OF(few) ? few : malloc((count + 1) * sizeof *after);
    if (!after)
        return fail_memory(error);
    after[count] = 0;
    for (size_t i = count; i-- > 0;)
        after[i] = (uint16_t)times_heap(game, after[i + 1], heaps[i]);
    uint32_t before = 0;
    for (size_t i = 0;
         i < count &&
         show_heap(game, monoid_times(monoid_of(game), before, after[i + 1]), heaps[i], i, visitor);
         i++)
        before = times_heap(game, before, heaps[i]);
    if (after != few)
        free(after);
    return true;
}

static bool find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                        grundy_error *error)
{
    (void)need;
    struct heap_game *heaps = (struct heap_game *)game;
    bool searched = heap_game_find_period(game, NEED_VALUE, patience, period, error) &&
                    (!heaps->why_no_proof ||
                     heap_game_extend(game, NEED_VALUE, &(uint64_t){heaps->max_count - 1}, error));
    period->searched_to = heaps->table.count - 1;
    period->order = monoid_of(game)->order;
    return searched;
}

static uint64_t count_products(const struct game *game, enum need need)
{
    (void)need;
    return (uint64_t)monoid_of(game)->order * monoid_of(game)->order;
}

static int64_t product_at(const struct game *game, enum need need, uint64_t index)
{
    (void)need;
    const struct monoid *monoid = monoid_of(game);
    return monoid_times(monoid, (uint32_t)(index / monoid->order),
                        (uint32_t)(index % monoid->order));
}

static uint64_t count_elements(const struct game *game, enum need need)
{
    (void)need;
    return monoid_of(game)->order;
}

static int64_t loses_at(const struct game *game, enum need need, uint64_t index)
{
    (void)need;
    return monoid_of(game)->loses[index];
}

static void destroy(struct game *game)
{
    quotient_free(&((struct misere *)game)->quotient);
    heap_game_destroy(game);
}

static const struct proof proof = {
    .kind = "quotient",
    .needs_values = true,
    .parts = (const struct proof_part[]){{"code", PART_TABLE, octal_digit_at, octal_count_digits},
                                         {"loses", PART_TABLE, loses_at, count_elements},
                                         {"products", PART_TABLE, product_at, count_products},
                                         HEAP_PROOF_PARTS,
                                         {0}}};

static const struct game_class misere_class = {
    .notation = &splitting_notation,
    .has_misere_periods = true,
    .look_up = heap_game_look_up,
    .narrow_table = heap_game_narrow_table,
    .extend = extend_heap,
    .describe = octal_describe,
    .each_option = octal_each_option,
    .find_period = find_period,
    .proof = &proof,
    .destroy = destroy,
};

static const struct whole_rule quotient_rule = {judge, extend, each_play, .takes_stand_ins = true};
static const struct heap_method method = {fill, octal_prove, .grows_no_further = true,
                                          .growth_percent = 12, .least_count = COPIED_COUNT};

struct game *octal_misere_open(const struct octal_rules *rules, const struct settings *settings,
                               grundy_error *error)
{
    struct misere *game = game_allocate(sizeof *game, &misere_class, settings, error);
    if (!game)
        return NULL;
    struct heap_game *heaps = &game->base.heaps;
    game->base.rules = *rules;
    if (settings->solver == SOLVER_AUTO)
        heaps->game.whole_rule = &quotient_rule;
    if (rules->unequal_parts)
        heaps->why_no_proof = "no period is known for Grundy's game";
    heap_game_init(heaps, &method, heap_game_max_heap(settings, DEFAULT_MAX_HEAP), sizeof(uint16_t),
                   DEFAULT_BUDGET);
    return &heaps->game;
}
