/* Finds the move lines whose options slide along a line. */
#include "games/rules/sliding.h"

#include "language/arithmetic.h"
#include "language/block.h"

/* The multiple of the step that a round takes: a form in the counters, and the loop's variable. */
struct sliding_line {
    struct slide slide;
    struct linear multiple;
};

/* Locals are its variables. It is too large if the expression is not linear. */
static struct linear linear_of(const struct expression *expression, const struct value *values)
{
    const enum operation operation = expression->operation;
    const struct linear zero = {0};
    if (operation == OP_NUMBER || operation == OP_LOCAL)
        return operation == OP_LOCAL ? linear_variable(expression->slot)
                                     : linear_constant(expression->number);
    if (operation == OP_VARIABLE && values[expression->slot].is_set)
        return linear_constant(values[expression->slot].number);
    if (operation != OP_NEGATE && operation != OP_ADD && operation != OP_SUBTRACT &&
        operation != OP_MULTIPLY)
        return (struct linear){.is_too_large = true};
    const struct linear a = linear_of(expression->left, values);
    const struct linear b = expression->right ? linear_of(expression->right, values) : zero;
    if (operation != OP_MULTIPLY)
        return operation == OP_NEGATE ? linear_add(zero, -1, a)
                                      : linear_add(a, operation == OP_ADD ? 1 : -1, b);
    struct linear product =
        linear_variables(&a) ? linear_add(zero, b.constant, a) : linear_add(zero, a.constant, b);
    product.is_too_large |=
        a.is_too_large || b.is_too_large || (linear_variables(&a) && linear_variables(&b));
    return product;
}

/* It has one result, and no `if` that could leave a gap in its loop. */
static bool has_one_run(const struct move_line *move)
{
    const struct clause *clause = move->clauses;
    while (clause && clause->condition)
        clause = clause->next;
    return move->nresults == move->width && move->fits_in_blocks &&
           (!clause || (clause->sweep.last && !clause->next));
}

static bool find_slide(const struct rule *rule, struct sliding_line *line)
{
    const unsigned width = rule->line->width; /* and so the loop's variable */
    struct linear taken[MAX_WIDTH];
    const struct expression *result = rule->line->results;
    bool is_found = false;
    *line = (struct sliding_line){.multiple = linear_constant(1)};
    for (unsigned i = 0; i < width; i++, result = result->next) {
        taken[i] = linear_add(linear_variable(i), -1, linear_of(result, rule->values));
        const int64_t step = (int64_t)magnitude_of(taken[i].factors[width]);
        line->slide.step[i] = (uint64_t)step;
        for (size_t j = 0; step && j <= width; j++)
            line->multiple.factors[j] = (int32_t)(taken[i].factors[j] / step);
        line->multiple.constant = step ? taken[i].constant / step : line->multiple.constant;
        is_found |= step != 0;
    }
    bool moves = is_found;
    for (unsigned i = 0; i < width; i++) {
        line->slide.step[i] = is_found ? line->slide.step[i] : (uint64_t)taken[i].constant;
        const struct linear rest =
            linear_add(taken[i], -(int64_t)(line->slide.step[i] & INT64_MAX), line->multiple);
        if (rest.is_too_large || rest.constant || linear_variables(&rest))
            return false;
        moves |= line->slide.step[i] > 0;
    }
    return moves;
}

static size_t list_slides(const struct game *game, struct slide slides[MAX_SLIDES])
{
    const struct rule_list *rules = &((const struct rules_game *)game)->lines;
    for (size_t i = 0; i < count_rules(rules); i++) {
        struct sliding_line line;
        if (i == MAX_SLIDES || !has_one_run(rule_at(rules, i)->line) ||
            !find_slide(rule_at(rules, i), &line))
            return 0;
        slides[i] = line.slide;
    }
    return count_rules(rules);
}

struct run_of_components {
    const struct linear *multiple;
    const uint64_t *first;
    unsigned width;
    struct multiples *multiples;
};

static int64_t clamp(int128 number)
{
    return number > INT64_MAX ? INT64_MAX : number < INT64_MIN ? INT64_MIN : (int64_t)number;
}

static bool take_rounds(void *context, struct column firsts, struct column lasts, struct mask live)
{
    const struct run_of_components *run = context;
    const int32_t *factors = run->multiple->factors;
    const int32_t sign = factors[run->width];
    int128 base = run->multiple->constant;
    for (unsigned i = 0; i < run->width; i++)
        base += (int128)factors[i] * run->first[i];
    for (uint64_t i = 0; i < live.count; i++) {
        const uint64_t lane = lane_at(live, i);
        const int128 own = base + (int64_t)lane * factors[run->width - 1];
        const int64_t first = column_at(firsts, lane);
        const int64_t last = column_at(lasts, lane);
        if (first <= last)
            run->multiples[lane] =
                sign > 0   ? (struct multiples){clamp(own + first), clamp(own + last)}
                : sign < 0 ? (struct multiples){clamp(own - last), clamp(own - first)}
                           : (struct multiples){1, 1};
    }
    return true;
}

static bool take_single(void *run, const struct options *options)
{
    return take_rounds(run, (struct column){0}, (struct column){0}, options->live);
}

static bool find_multiples(struct game *game, size_t slide, const uint64_t *first, size_t count,
                           struct multiples *multiples, struct meter *meter, grundy_error *error)
{
    const struct rule *rule = rule_at(&((struct rules_game *)game)->lines, slide);
    struct sliding_line line;
    struct run_of_components run = {&line.multiple, first, game->width, multiples};
    const struct option_taker taker = {
        .take_block = take_single, .context = &run, .take_rounds = take_rounds};
    struct scope *scope = rules_scope(game, &taker, meter, error);
    if (!scope || !find_slide(rule, &line))
        return false;
    for (size_t lane = 0; lane < count; lane++)
        multiples[lane] = (struct multiples){1, 0};
    scope->values = rule->values;
    memcpy(scope->numbers, first, game->width * sizeof *first);
    return run_across(scope, rule->line->code, game->width, count);
}

const struct sliding rules_sliding = {list_slides, find_multiples};
