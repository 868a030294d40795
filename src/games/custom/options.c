#include "games/custom/options.h"

#include "games/custom/columns.h"

static bool fail_listing(struct lister *lister)
{
    lister->failed = true;
    return false;
}

static bool spend(struct lister *lister, uint64_t nsteps)
{
    lister->scope.nsteps = saturating_add(lister->scope.nsteps, nsteps);
    lister->is_over_budget = lister->scope.nsteps > lister->max_steps;
    return !lister->is_over_budget || fail_listing(lister);
}

struct rule rule_of(const struct move_line *line, struct value *values)
{
    struct rule rule = {line, values, NULL, false};
    for (const struct clause *clause = line->clauses; clause; clause = clause->next)
        rule.innermost = clause->condition ? rule.innermost : clause;
    const struct clause *loop = rule.innermost;
    rule.is_linear = loop && loop->sweep.last && !loop->next;
    for (const struct expression *result = line->results; result; result = result->next)
        rule.is_linear = rule.is_linear && is_linear_in(result, UINT32_C(1) << loop->sweep.slot);
    return rule;
}

/* Where a linear column is not negative is one stretch of lanes. */
static void keep_legal(struct options *options)
{
    uint64_t start = 0;
    for (unsigned i = 0; i < options->ncolumns; i++) {
        struct column column = options->columns[i];
        uint64_t first = magnitude_of(column.first);
        if (column.first < 0 && column.step > 0)
            start = larger(start, (first - 1) / (uint64_t)column.step + 1);
        else if (column.first < 0)
            options->count = 0;
        else if (options->count && column_at(column, options->count - 1) < 0)
            options->count = first / magnitude_of(column.step) + 1;
    }
    options->count -= smaller(start, options->count);
    for (unsigned i = 0; start && i < options->ncolumns; i++)
        options->columns[i].first = column_at(options->columns[i], start);
}

/* Keeps the lanes that pass each `if`, in the first room. */
static bool filter(struct block *block, const struct clause *clause, int64_t (*room)[BLOCK_NLANES])
{
    for (struct column passes; clause && block->count > 0; clause = clause->next) {
        if (!evaluate_column(block, clause->condition, room + 1, &passes))
            return false;
        uint64_t nkept = 0;
        for (uint64_t i = 0; i < block->count; i++) {
            bool is_kept = column_at(passes, i) != 0;
            (*room)[nkept] = column_at(block->column, i);
            nkept += is_kept;
        }
        block->column.lanes = *room;
        block->count = nkept;
    }
    return true;
}

/* Fills in the lister's options. */
static bool evaluate_block(struct lister *lister, struct block block, const struct clause *filters)
{
    int64_t(*room)[BLOCK_NLANES] = buffer_items(&lister->lanes);
    struct options *options = &lister->options;
    block.end = room + lister->lanes.nbytes / sizeof *room;
    if (!filter(&block, filters, room++))
        return false;
    options->count = block.count;
    options->ncolumns = 0;
    options->is_linear = true;
    for (const struct expression *result = lister->rule->line->results; result && block.count;
         result = result->next) {
        struct column *column = &options->columns[options->ncolumns++];
        if (!evaluate_column(&block, result, room++, column))
            return false;
        options->is_linear &= !column->lanes;
    }
    if (options->is_linear)
        keep_legal(options);
    return true;
}

static bool offer(struct lister *lister)
{
    return spend(lister, 4) &&
           (lister->options.count == 0 || lister->take(lister->context, &lister->options));
}

static bool list_one(struct lister *lister)
{
    return (evaluate_block(lister, (struct block){&lister->scope, .count = 1}, NULL) ||
            fail_listing(lister)) &&
           offer(lister);
}

static bool list_from(struct lister *lister, const struct clause *clause);

static bool list_singly(struct lister *lister, const struct clause *loop, struct column column,
                        uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        lister->scope.locals[loop->sweep.slot] = column_at(column, i);
        if (!spend(lister, 1) || !list_from(lister, loop->next))
            return false;
    }
    return true;
}

static bool list_in_blocks(struct lister *lister, const struct clause *loop, struct column column,
                           uint64_t count)
{
    for (uint64_t start = 0; start < count;) {
        struct block block = {
            &lister->scope, UINT32_C(1) << loop->sweep.slot,
            .column = {column.lanes ? column.lanes + start : NULL, column_at(column, start), 1},
            .count = lister->rule->is_linear ? count : smaller(count - start, BLOCK_NLANES)};
        if (!(evaluate_block(lister, block, loop->next)
                  ? offer(lister)
                  : list_singly(lister, loop, block.column, block.count)))
            return false;
        start += block.count;
    }
    return true;
}

static bool list_loop(struct lister *lister, const struct clause *loop)
{
    const struct sweep *sweep = &loop->sweep;
    struct scope *scope = &lister->scope;
    struct column column = {.step = 1};
    struct array array = {0};
    int64_t last = 0;
    if (!(sweep->last ? evaluate_number(scope, sweep->first, &column.first) &&
                            evaluate_number(scope, sweep->last, &last)
                      : evaluate_array(scope, sweep->first, &lister->arrays[sweep->slot], &array)))
        return fail_listing(lister);
    column.lanes = array.items;
    uint64_t count = array.count;
    if (sweep->last && column.first <= last)
        count = saturating_add((uint64_t)last - (uint64_t)column.first, 1);
    bool is_innermost = loop == lister->rule->innermost;
    if (count / 2 > lister->max_steps && !(is_innermost && lister->rule->is_linear))
        return spend(lister, count);
    return (is_innermost ? list_in_blocks : list_singly)(lister, loop, column, count);
}

static bool list_from(struct lister *lister, const struct clause *clause)
{
    for (int64_t passes = 0; clause && clause->condition; clause = clause->next) {
        if (!evaluate_number(&lister->scope, clause->condition, &passes))
            return fail_listing(lister);
        if (!passes)
            return true;
    }
    return clause ? list_loop(lister, clause) : list_one(lister);
}

bool list_options(struct lister *lister, const struct rules *rules, const uint64_t *component)
{
    size_t nbytes = (1 + rules->max_results + SPARE_COLUMNS) * sizeof(int64_t[BLOCK_NLANES]);
    lister->lanes.nbytes = 0;
    lister->failed = !buffer_reserve(&lister->lanes, nbytes);
    if (lister->failed)
        return fail_memory(lister->scope.error);
    lister->lanes.nbytes = nbytes;
    lister->scope.name = rules->name;
    const struct rule *list = (const void *)rules->list.bytes;
    for (size_t i = 0; i < rules->list.nbytes / sizeof *list; i++) {
        lister->rule = &list[i];
        lister->scope.values = list[i].values;
        for (unsigned j = 0; j < list[i].line->width; j++)
            lister->scope.locals[j] = (int64_t)component[j];
        if (!spend(lister, 1) || !list_from(lister, list[i].line->clauses))
            return false;
    }
    return true;
}

void lister_free(struct lister *lister)
{
    buffer_free(&lister->lanes);
    for (size_t i = 0; i < MAX_LOCALS; i++)
        buffer_free(&lister->arrays[i]);
}
