/* Lines whose trees show that their amounts do not depend on the counters, so that one run lists
 * them. */
#include "games/rules/recognise/likeness.h"
#include "language/scope.h"

enum { AMOUNT_STEPS = 100, VECTOR_STEPS = 2000 };

static bool is_local(const struct expression *expression, unsigned slot)
{
    return expression->operation == OP_LOCAL && expression->slot == slot;
}

static bool is_free(const struct expression *expression, unsigned width)
{
    return !expression || !(expression->locals & counter_bits(width));
}

static bool are_same(const struct expression *a, const struct expression *b)
{
    if (!a || !b)
        return a == b;
    return a->operation == b->operation && a->slot == b->slot && a->number == b->number &&
           a->items == b->items && are_same(a->left, b->left) && are_same(a->right, b->right);
}

/* Counts each counter with its sign. False if one is used in anything but a sum. */
static bool count_counters(const struct expression *expression, unsigned width, int sign,
                           int *counts)
{
    const enum operation operation = expression->operation;
    if (is_free(expression, width))
        return true;
    if (operation == OP_LOCAL) {
        counts[expression->slot] += sign;
        return true;
    }
    if (operation == OP_NEGATE)
        return count_counters(expression->left, width, -sign, counts);
    return (operation == OP_ADD || operation == OP_SUBTRACT) &&
           count_counters(expression->left, width, sign, counts) &&
           count_counters(expression->right, width, operation == OP_ADD ? sign : -sign, counts);
}

/* The E of a line whose one result is `x - E`, or NULL. */
static const struct expression *amount_of(const struct move_line *line)
{
    const struct expression *result = line->results;
    return line->nresults == 1 && result->operation == OP_SUBTRACT && is_local(result->left, 0)
               ? result->right
               : NULL;
}

/* `if E <= x` only says that `x - E` is legal. */
static bool is_needless(const struct move_line *line, const struct expression *condition)
{
    const bool rises = condition->operation == OP_AT_MOST;
    return (rises || condition->operation == OP_AT_LEAST) &&
           is_local(rises ? condition->right : condition->left, 0) &&
           are_same(rises ? condition->left : condition->right, amount_of(line));
}

bool is_shift(const struct move_line *line)
{
    const unsigned width = line->width;
    bool shifts = line->nresults == width;
    for (const struct clause *clause = line->clauses; shifts && clause; clause = clause->next)
        shifts = clause->condition
                     ? is_free(clause->condition, width) || is_needless(line, clause->condition)
                     : is_free(clause->sweep.first, width) && is_free(clause->sweep.last, width);
    const struct expression *result = line->results;
    for (unsigned i = 0; shifts && i < width; i++, result = result->next) {
        int counts[MAX_WIDTH] = {0};
        counts[i] = -1;
        shifts = count_counters(result, width, 1, counts) &&
                 !memcmp(counts, (int[MAX_WIDTH]){0}, sizeof counts);
    }
    return shifts;
}

struct listing {
    struct likeness *likeness;
    struct scope scope;
    int64_t start; /* of each counter */
};

static bool take_amounts(struct listing *listing, uint64_t least_left, uint64_t most_left)
{
    const uint64_t heap = (uint64_t)listing->start;
    grundy_error *error = listing->scope.error;
    if (listing->start < 0 || most_left >= heap)
        return fail_unlike(error);
    return meter_spend(listing->scope.meter, AMOUNT_STEPS, error) &&
           amounts_add(&listing->likeness->amounts,
                       (struct range){heap - most_left, heap - least_left}, error);
}

static bool take_option(void *context, const uint64_t *counters, size_t count)
{
    struct listing *listing = context;
    struct vector vector = {0};
    if (count == 1)
        return take_amounts(listing, *counters, *counters);
    for (size_t i = 0; i < count; i++) {
        if (listing->start < 0 || magnitude_of((int64_t)counters[i] - listing->start) > MAX_CHANGE)
            return fail_unlike(listing->scope.error);
        vector.changes[i] = (int32_t)((int64_t)counters[i] - listing->start);
    }
    return meter_spend(listing->scope.meter, VECTOR_STEPS, listing->scope.error) &&
           likeness_add_vector(listing->likeness, &vector, &(size_t){0}, listing->scope.error);
}

static bool take_options(void *context, const struct options *options)
{
    const struct column column = options->columns[0];
    if (options->ncolumns == 1 && !options->live.lanes && !column.lanes &&
        magnitude_of(column.step) <= 1) {
        const uint64_t first = (uint64_t)column.first;
        const uint64_t last = (uint64_t)column_at(column, options->live.count - 1);
        return take_amounts(context, smaller(first, last), larger(first, last));
    }
    uint64_t counters[MAX_WIDTH];
    for (uint64_t i = 0; i < options->live.count; i++)
        if (option_at(options, lane_at(options->live, i), counters) &&
            !take_option(context, counters, options->ncolumns))
            return false;
    return true;
}

static bool run_from(struct listing *listing, const struct move_line *line, int64_t start)
{
    listing->start = start;
    for (unsigned i = 0; i < line->width; i++)
        listing->scope.numbers[i] = start;
    return run_code(&listing->scope, line->code);
}

/* A move that takes more than `start` is not legal, and so not listed. From 2^63 lower it would
 * overflow, so a second run shows that there is none. */
bool likeness_add_shift(struct likeness *likeness, const struct program *program,
                        const struct rule *shift, struct meter *meter, grundy_error *error)
{
    const int64_t start = shift->line->width == 1 ? INT64_MAX : INT64_MAX / 2;
    struct listing listing = {.likeness = likeness};
    const struct option_taker taker = {take_option, take_options, .context = &listing};
    bool listed = scope_open(&listing.scope, program, meter, error);
    listing.scope.values = shift->values;
    listing.scope.taker = &taker;
    listed = listed && run_from(&listing, shift->line, start) &&
             run_from(&listing, shift->line, start + INT64_MIN);
    scope_close(&listing.scope);
    return listed || (error->status == GRUNDY_BAD_INPUT && fail_unlike(error));
}

static bool is_applied(const struct expression *expression, enum operation function, unsigned slot)
{
    return expression && expression->operation == function && is_local(expression->left, slot);
}

const struct amount_family *family_of(const struct move_line *line)
{
    const struct expression *amount = amount_of(line);
    const struct clause *loop = line->clauses;
    if (!amount || !loop || loop->condition || !loop->sweep.last ||
        loop->sweep.first->operation != OP_NUMBER)
        return NULL;
    const struct sweep sweep = loop->sweep;
    const struct clause *test = loop->next;
    if (test && (test->next || !test->condition))
        return NULL;
    if (is_applied(amount, OP_MULTIPLY, sweep.slot) && is_local(amount->right, sweep.slot) &&
        sweep.first->number == 1 &&
        (is_local(sweep.last, 0) || is_applied(sweep.last, OP_ISQRT, 0)) &&
        (!test || is_needless(line, test->condition)))
        return amount_family_named("squares");
    const bool takes_primes = is_local(amount, sweep.slot) && (uint64_t)sweep.first->number <= 2 &&
                              is_local(sweep.last, 0) && test &&
                              is_applied(test->condition, OP_PRIME, sweep.slot);
    return takes_primes ? amount_family_named("primes") : NULL;
}
