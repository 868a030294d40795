/*
 * A term becomes a linear form. What is not linear gets a new variable, and a fact that defines it.
 * Each such fact can be met whatever the other variables are, so it may stand outside any `not`
 * or `or`. Variables are natural numbers, and one that may be below 0 is a difference of two.
 */
#include "games/rules/formula/lines.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "language/arithmetic.h"

struct term {
    struct linear linear;
    bool is_natural; /* though its form does not show that */
};

struct translation {
    struct automata *all;
    struct lines *lines;
    const struct rule_list *rules;
    const struct value *values;
    struct line *line;
    struct term locals[MAX_LOCALS];
};

static const struct term zero = {.is_natural = true};

unsigned line_new_variable(struct automata *all, struct line *line)
{
    if (line->nvariables < SPARE_VARIABLE)
        return line->nvariables++;
    if (!line->facts.failed)
        fail(all->error, GRUNDY_OUT_OF_REACH, "a line has too many operations for an automaton");
    line->facts.failed = true;
    return FIRST_FREE;
}

unsigned line_name(struct automata *all, struct line *line, struct linear linear)
{
    const uint64_t variables = linear_variables(&linear);
    if (count_bits(variables) == 1 && linear.factors[lowest_bit(variables)] == 1 &&
        linear.constant == 0 && !linear.is_too_large)
        return lowest_bit(variables);
    const unsigned name = line_new_variable(all, line);
    if (!line->facts.failed)
        facts_add(&line->facts, automaton_equal(all, linear, linear_variable(name)));
    return name;
}

static bool has_failed(const struct translation *translation)
{
    return translation->line->facts.failed;
}

static struct term refuse(struct translation *translation, const struct expression *expression,
                          const char *what, const char *why)
{
    if (!has_failed(translation))
        fail(translation->all->error, GRUNDY_OUT_OF_REACH,
             "%s, at line %" PRIu64 ", column %" PRIu64 " of %.200s, %s", what,
             expression->place.line, expression->place.column, translation->rules->program->name,
             why);
    translation->line->facts.failed = true;
    return zero;
}

static struct term refuse_operation(struct translation *translation,
                                    const struct expression *expression)
{
    const enum operation operation = expression->operation;
    const bool is_scaling = operation >= OP_MULTIPLY && operation <= OP_SHIFT_RIGHT;
    char name[40];
    snprintf(name, sizeof name, "`%s`",
             operations[operation].spelling ? operations[operation].spelling : "[ ]");
    return refuse(translation, expression, name,
                  is_scaling ? "has no small constant on its right" : "is beyond automata");
}

static struct term constant(int64_t number)
{
    return (struct term){.linear = linear_constant(number)};
}

static bool is_constant(struct term term)
{
    return !linear_variables(&term.linear) && !term.linear.is_too_large;
}

static bool is_natural(struct term term)
{
    bool is_plain = term.linear.constant >= 0;
    for (size_t i = 0; i < COUNT_OF(term.linear.factors); i++)
        is_plain &= term.linear.factors[i] >= 0;
    return is_plain || term.is_natural;
}

static struct term add(struct term a, int64_t factor, struct term b)
{
    return (struct term){linear_add(a.linear, factor, b.linear),
                         is_natural(a) && factor >= 0 && is_natural(b)};
}

static struct term unknown(struct translation *translation, bool is_natural)
{
    struct term term = {linear_variable(line_new_variable(translation->all, translation->line)),
                        true};
    return is_natural ? term : add(term, -1, unknown(translation, true));
}

static void assume(struct translation *translation, struct automaton *fact)
{
    facts_add(&translation->line->facts, fact);
}

/* These give NULL once anything has failed, so that the first reason stands. */
static struct automaton *equal(const struct translation *translation, struct term a, struct term b)
{
    return has_failed(translation) ? NULL : automaton_equal(translation->all, a.linear, b.linear);
}

static struct automaton *at_most(const struct translation *translation, struct term a,
                                 struct term b)
{
    return has_failed(translation) ? NULL : automaton_at_most(translation->all, a.linear, b.linear);
}

static struct automaton *less(const struct translation *translation, struct term a, struct term b)
{
    return at_most(translation, add(a, 1, constant(1)), b);
}

static struct term choose(struct translation *translation, struct automaton *condition,
                          struct term then, struct term otherwise, bool is_natural)
{
    const struct term chosen = unknown(translation, is_natural);
    struct automaton *contrary = automaton_not(automaton_keep(condition));
    assume(translation,
           automaton_or(automaton_and(condition, equal(translation, chosen, then)),
                        automaton_and(contrary, equal(translation, chosen, otherwise))));
    return chosen;
}

/* It rounds down, so a divisor below 0 just turns both signs round. */
static struct term divide(struct translation *translation, struct term a, int64_t divisor,
                          bool wants_rest)
{
    if (divisor < 0)
        return add(zero, wants_rest ? -1 : 1,
                   divide(translation, add(zero, -1, a), -divisor, wants_rest));
    translation->lines->divisors |= divisor <= MAX_RADIX ? UINT32_C(1) << divisor : 0;
    const struct term quotient = unknown(translation, is_natural(a));
    const struct term rest = unknown(translation, true);
    struct automaton *fact = automaton_and(equal(translation, a, add(rest, divisor, quotient)),
                                           less(translation, rest, constant(divisor)));
    assume(translation,
           automaton_hide(fact, linear_variables(wants_rest ? &quotient.linear : &rest.linear)));
    return wants_rest ? rest : quotient;
}

/* A number below 0 has the bits of a natural one, turned over. */
static struct term turned(struct term term, bool is_turned)
{
    return is_turned ? add(constant(-1), -1, term) : term;
}

static struct term bitwise(struct translation *translation, enum operation operation, struct term a,
                           struct term b)
{
    const bool is_plain = (is_natural(a) && is_natural(b)) ||
                          (operation == OP_BIT_AND && (is_natural(a) || is_natural(b)));
    const struct term result = unknown(translation, is_plain);
    const struct term bits[] = {unknown(translation, true), unknown(translation, true),
                                unknown(translation, true)};
    const unsigned first = translation->line->nvariables - 3;
    struct automaton *cases = automaton_always(translation->all, 0, false);
    for (int signs = 0; signs < 4 && !has_failed(translation); signs++) {
        if ((signs & 2 && is_natural(a)) || (signs & 1 && is_natural(b)))
            continue;
        int64_t truths = 0;
        operate(operation, signs & 2 ? 3 : 12, signs & 1 ? 5 : 10, &truths, NULL);
        struct facts facts = {0};
        facts_add(&facts,
                  automaton_bitwise(translation->all, (unsigned)(truths & 1 ? truths ^ 15 : truths),
                                    first, first + 1, first + 2));
        facts_add(&facts, equal(translation, a, turned(bits[0], signs & 2)));
        facts_add(&facts, equal(translation, b, turned(bits[1], signs & 1)));
        facts_add(&facts, equal(translation, result, turned(bits[2], truths & 1)));
        cases = automaton_or(cases, facts_join(translation->all, &facts, variable_bit(first) - 1));
    }
    translation->line->nvariables = first;
    assume(translation, cases);
    return result;
}

static struct term term_of(struct translation *translation, const struct expression *expression);

static struct automaton *test_of(struct translation *translation,
                                 const struct expression *expression)
{
    const enum operation operation = expression->operation;
    if (operation == OP_NOT)
        return automaton_not(test_of(translation, expression->left));
    if (operation == OP_AND || operation == OP_OR) {
        struct automaton *left = test_of(translation, expression->left);
        return (operation == OP_AND ? automaton_and
                                    : automaton_or)(left, test_of(translation, expression->right));
    }
    const bool compares = operations[operation].level == LEVEL_COMPARISON;
    const struct term a = term_of(translation, compares ? expression->left : expression);
    const struct term b = compares ? term_of(translation, expression->right) : zero;
    switch (operation) {
    case OP_EQUAL:
        return equal(translation, a, b);
    case OP_LESS:
        return less(translation, a, b);
    case OP_AT_MOST:
        return at_most(translation, a, b);
    case OP_GREATER:
        return less(translation, b, a);
    case OP_AT_LEAST:
        return at_most(translation, b, a);
    default:
        return automaton_not(equal(translation, a, b));
    }
}

/* For the operations that need a constant on their right. */
static struct term scale(struct translation *translation, const struct expression *expression,
                         struct term a, struct term b)
{
    const enum operation operation = expression->operation;
    const bool shifts = operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT;
    if (operation == OP_MULTIPLY && is_constant(a))
        return add(zero, a.linear.constant, b);
    if (!is_constant(b) || (shifts && (uint64_t)b.linear.constant > 30) ||
        magnitude_of(b.linear.constant) > INT32_MAX ||
        (b.linear.constant == 0 && (operation == OP_DIVIDE || operation == OP_REMAINDER)))
        return refuse_operation(translation, expression);
    const int64_t factor = shifts ? INT64_C(1) << b.linear.constant : b.linear.constant;
    return operation == OP_MULTIPLY || operation == OP_SHIFT_LEFT
               ? add(zero, factor, a)
               : divide(translation, a, factor, operation == OP_REMAINDER);
}

static struct term operate_on_terms(struct translation *translation,
                                    const struct expression *expression, struct term a,
                                    struct term b)
{
    const enum operation operation = expression->operation;
    const struct digits digits = translation->all->digits;
    switch (operation) {
    case OP_NEGATE:
    case OP_INVERT:
        return add(constant(operation == OP_INVERT ? -1 : 0), -1, a);
    case OP_ADD:
    case OP_SUBTRACT:
        return add(a, operation == OP_ADD ? 1 : -1, b);
    case OP_ABS:
        return choose(translation, at_most(translation, zero, a), a, add(zero, -1, a), true);
    case OP_MIN:
        return choose(translation, at_most(translation, a, b), a, b,
                      is_natural(a) && is_natural(b));
    case OP_MAX:
        return choose(translation, at_most(translation, b, a), a, b,
                      is_natural(a) || is_natural(b));
    case OP_BIT_AND:
    case OP_BIT_OR:
    case OP_BIT_XOR:
        return digits.radix == 2 && !digits.is_fibonacci
                   ? bitwise(translation, operation, a, b)
                   : refuse_operation(translation, expression);
    default:
        return operation >= OP_MULTIPLY && operation <= OP_SHIFT_RIGHT
                   ? scale(translation, expression, a, b)
                   : refuse_operation(translation, expression);
    }
}

/* False unless it is a table, or an array variable that has a value. */
static bool find_array(const struct translation *translation, const struct expression *expression,
                       struct array *array)
{
    const bool is_named =
        expression->operation == OP_ARRAY && translation->values[expression->slot].is_set;
    *array = is_named ? translation->values[expression->slot].array
                      : (struct array){expression->items, (size_t)expression->number};
    return is_named || expression->operation == OP_TABLE;
}

/* Of a constant array: its length, an item, the least or the greatest. */
static struct term pick(struct translation *translation, const struct expression *expression)
{
    const enum operation operation = expression->operation;
    struct array array;
    const bool is_known = find_array(translation, expression->left, &array);
    if (is_known && operation == OP_LENGTH)
        return constant((int64_t)array.count);
    const struct term index =
        operation == OP_ITEM ? term_of(translation, expression->right) : constant(1);
    if (!is_known || (operation != OP_ITEM && operation != OP_LEAST && operation != OP_GREATEST) ||
        !is_constant(index) || (uint64_t)index.linear.constant - 1 >= array.count)
        return refuse_operation(translation, expression);
    int64_t picked = array.items[index.linear.constant - 1];
    for (size_t i = 0; operation != OP_ITEM && i < array.count; i++)
        operate(operation == OP_LEAST ? OP_MIN : OP_MAX, picked, array.items[i], &picked, NULL);
    return constant(picked);
}

static struct term term_of(struct translation *translation, const struct expression *expression)
{
    const enum operation operation = expression->operation;
    if (operation == OP_NUMBER || has_failed(translation))
        return constant(expression->number);
    if (operation == OP_LOCAL)
        return translation->locals[expression->slot];
    if (operation == OP_VARIABLE)
        return translation->values[expression->slot].is_set
                   ? constant(translation->values[expression->slot].number)
                   : refuse(translation, expression, expression->name, "has no value");
    if (!is_arithmetic(operation))
        return pick(translation, expression);
    if (expression->locals && operations[operation].level != LEVEL_FUNCTION &&
        operations[operation].level <= LEVEL_COMPARISON)
        return choose(translation, test_of(translation, expression), constant(1), zero, true);
    const struct term a = term_of(translation, expression->left);
    const struct term b = expression->right ? term_of(translation, expression->right) : zero;
    int64_t result = 0;
    if (!is_constant(a) || !is_constant(b))
        return operate_on_terms(translation, expression, a, b);
    return operate(operation, a.linear.constant, b.linear.constant, &result,
                   translation->all->meter)
               ? constant(result)
               : refuse(translation, expression, "an operation", "has no result");
}

/* The loop's variable, as a fact about its rounds. */
static struct term item_of(struct translation *translation, const struct expression *source,
                           struct term round)
{
    struct array array;
    if (!find_array(translation, source, &array))
        return refuse_operation(translation, source);
    int64_t least = 0;
    for (size_t i = 0; i < array.count; i++)
        least = array.items[i] < least ? array.items[i] : least;
    const struct term item = unknown(translation, true);
    uint64_t *pairs = calloc(2 * array.count + 1, sizeof *pairs);
    for (size_t i = 0; pairs && i < array.count; i++) {
        pairs[2 * i] = i;
        pairs[2 * i + 1] = (uint64_t)array.items[i] - (uint64_t)least;
    }
    if (!pairs)
        translation->line->facts.failed = !fail_memory(translation->all->error);
    if (!has_failed(translation))
        assume(translation,
               automaton_of_tuples(translation->all,
                                   linear_variables(&round.linear) | linear_variables(&item.linear),
                                   pairs, array.count));
    free(pairs);
    return add(constant(least), 1, item);
}

static void translate_loop(struct translation *translation, const struct sweep *sweep)
{
    struct line *line = translation->line;
    const struct term round = unknown(translation, true);
    struct term *variable = &translation->locals[sweep->slot];
    line->loops[line->nloops++] = (uint8_t)(line->nvariables - 1);
    if (!sweep->last) {
        *variable = item_of(translation, sweep->first, round);
        return;
    }
    *variable = add(term_of(translation, sweep->first), 1, round);
    const struct term last = term_of(translation, sweep->last);
    assume(translation, at_most(translation, *variable, last));
}

static bool translate_line(struct translation *translation, const struct move_line *move)
{
    struct line *line = translation->line;
    *line = (struct line){.nvariables = FIRST_FREE,
                          .results = calloc(move->nresults + 1, sizeof *line->results)};
    if (!line->results)
        return fail_memory(translation->all->error);
    if (move->list)
        refuse(translation, move->list, "a result whose length varies", "is beyond automata");
    for (unsigned i = 0; i < move->width; i++)
        translation->locals[i] = (struct term){.linear = linear_variable(i)};
    for (const struct clause *clause = move->clauses; clause; clause = clause->next)
        if (clause->condition)
            assume(translation, test_of(translation, clause->condition));
        else
            translate_loop(translation, &clause->sweep);
    for (const struct expression *result = move->results; result; result = result->next) {
        const struct term term = term_of(translation, result);
        line->results[line->nresults++] = term.linear;
        if (!is_natural(term))
            assume(translation, at_most(translation, zero, term));
    }
    return !has_failed(translation);
}

bool lines_translate(struct lines *lines, struct automata *all, const struct rule_list *rules)
{
    *lines = (struct lines){all, rules->width,
                            .list = calloc(count_rules(rules) + 1, sizeof *lines->list)};
    struct translation translation = {all, lines, .rules = rules};
    if (!lines->list)
        return fail_memory(all->error);
    bool translated = true;
    while (translated && lines->count < count_rules(rules)) {
        const struct rule *rule = rule_at(rules, lines->count);
        translation.values = rule->values;
        translation.line = &lines->list[lines->count++];
        lines->has_splits |= rule->line->nresults > rules->width;
        translated = translate_line(&translation, rule->line);
    }
    return translated;
}

void lines_free(struct lines *lines)
{
    for (size_t i = 0; i < lines->count; i++) {
        facts_free(&lines->list[i].facts);
        free(lines->list[i].results);
    }
    free(lines->list);
    *lines = (struct lines){0};
}
