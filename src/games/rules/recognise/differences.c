/*
 * Automata give the set of all that the lines' moves ever take. A built-in game would allow each of
 * those wherever it fits, and the lines are that game if the two sets of moves are equal.
 */
#include <assert.h>

#include "automata/solve.h"
#include "games/rules/recognise/likeness.h"

/* A move on a HEAP takes an AMOUNT and leaves two parts. A part of 0 is no heap, and that is sound
 * since no recognised game has a move from 0. */
enum { HEAP, AMOUNT, SMALLER = VALUE, LARGER = OPTION_VALUE };

enum { NSHAPES = 3 /* the bits of an octal digit */, RANGE_STEPS = 10000 };

#define MAX_AMOUNT (INT64_C(1) << 62)

static bool check_empty(struct automata *all, struct automaton *automaton)
{
    bool is_empty = false;
    return automaton_test_empty(automaton, &is_empty) && (is_empty || fail_unlike(all->error));
}

static struct automaton *at_least(struct automata *all, unsigned variable, int64_t least)
{
    return automaton_at_most(all, linear_constant(least), linear_variable(variable));
}

/* Gives the variable its least accepted number from `from` on, or UINT64_MAX if there is none. */
static bool find_from(const struct automaton *set, unsigned variable, uint64_t from,
                      uint64_t *found)
{
    uint128 numbers[NVARIABLES] = {0};
    numbers[variable] = from;
    const enum solution solution = automaton_solve(set, variable_bit(variable), numbers);
    *found = solution == SOLVED ? (uint64_t)numbers[variable] : UINT64_MAX;
    return (solution != SOLVER_LACKS_MEMORY || fail_memory(set->all->error)) &&
           meter_spend(set->all->meter, RANGE_STEPS, set->all->error);
}

static struct automaton *heap_moves(const struct lines *lines)
{
    struct automata *all = lines->all;
    const uint64_t kept = variable_bit(HEAP) | variable_bit(SMALLER) | variable_bit(LARGER);
    struct automaton *moves = automaton_always(all, kept, false);
    for (const struct line *line = lines->list; moves && line < lines->list + lines->count;
         line++) {
        struct facts facts = facts_copy(&line->facts);
        for (unsigned i = 0; i < 2; i++)
            facts_add(&facts,
                      automaton_equal(all, linear_variable(SMALLER + i),
                                      i < line->nresults ? line->results[i] : linear_constant(0)));
        moves = automaton_or(moves, facts_join(all, &facts, kept));
    }
    struct automaton *swapped = automaton_rename(
        automaton_keep(moves), (uint8_t[NVARIABLES]){[SMALLER] = LARGER, [LARGER] = SMALLER});
    return automaton_and(automaton_or(moves, swapped),
                         automaton_at_most(all, linear_variable(SMALLER), linear_variable(LARGER)));
}

/* All ways to take an amount from a heap, and leave this many heaps. */
static struct automaton *leaving(struct automata *all, unsigned nheaps)
{
    const struct linear smaller = linear_variable(SMALLER);
    const struct linear larger = linear_variable(LARGER);
    struct automaton *shape = automaton_at_most(all, smaller, larger);
    for (unsigned i = 0; i < 2; i++) {
        struct automaton *is_heap = at_least(all, LARGER - i, 1);
        shape = automaton_and(shape, i < nheaps ? is_heap : automaton_not(is_heap));
    }
    if (nheaps < 2)
        shape = automaton_and(shape, at_least(all, AMOUNT, 1));
    const struct linear whole =
        linear_add(linear_add(smaller, 1, larger), 1, linear_variable(AMOUNT));
    return automaton_and(shape, automaton_equal(all, linear_variable(HEAP), whole));
}

/* Finds the amounts by the number of heaps that they leave, and proves that they are the rules. */
static bool find_amounts(const struct lines *lines, struct automaton *amounts[NSHAPES])
{
    struct automata *all = lines->all;
    struct automaton *moves = heap_moves(lines);
    struct automaton *allowed = automaton_always(all, 0, false);
    for (unsigned nheaps = 0; moves && nheaps < NSHAPES; nheaps++) {
        struct automaton *ways = leaving(all, nheaps);
        amounts[nheaps] = automaton_hide(automaton_and(automaton_keep(moves), automaton_keep(ways)),
                                         moves->variables);
        allowed = automaton_or(allowed,
                               automaton_hide(automaton_and(automaton_keep(amounts[nheaps]), ways),
                                              variable_bit(AMOUNT)));
    }
    return check_empty(all, automaton_xor(moves, allowed));
}

static bool check_at_most(struct automaton *amounts, int64_t most)
{
    assert(amounts);
    struct automata *all = amounts->all;
    return check_empty(all,
                       automaton_and(automaton_keep(amounts), at_least(all, AMOUNT, most + 1)));
}

static bool add_ranges(struct likeness *likeness, struct automaton *amounts)
{
    struct automaton *gaps = automaton_not(automaton_keep(amounts));
    bool added = gaps && check_at_most(amounts, MAX_AMOUNT);
    for (uint64_t start = 0, end = 0;
         added && (added = find_from(amounts, AMOUNT, end, &start)) && start != UINT64_MAX;)
        added = find_from(gaps, AMOUNT, start, &end) &&
                amounts_add(&likeness->amounts, (struct range){start, end - 1}, gaps->all->error);
    automaton_free(gaps);
    return added;
}

static bool set_digits(struct likeness *likeness, struct automaton *const amounts[NSHAPES])
{
    for (unsigned nheaps = 0; nheaps < NSHAPES; nheaps++)
        if (!check_at_most(amounts[nheaps], MAX_OCTAL_PLACES))
            return false;
    struct octal_rules *rules = &likeness->octal;
    for (unsigned amount = 0; amount <= MAX_OCTAL_PLACES; amount++) {
        const uint128 numbers[NVARIABLES] = {[AMOUNT] = amount};
        for (unsigned nheaps = 0; nheaps < NSHAPES; nheaps++)
            if (automaton_accepts(amounts[nheaps], numbers))
                rules->digits[amount] |= (uint8_t)(1U << nheaps);
        rules->last = rules->digits[amount] ? amount : rules->last;
    }
    return likeness->is_octal = true;
}

static bool add_heap_moves(struct likeness *likeness, const struct lines *lines)
{
    struct automaton *amounts[NSHAPES] = {0};
    bool only_takes = false;
    const bool added =
        find_amounts(lines, amounts) &&
        automaton_test_empty(
            automaton_or(automaton_xor(automaton_keep(amounts[0]), automaton_keep(amounts[1])),
                         automaton_keep(amounts[2])),
            &only_takes) &&
        (only_takes ? add_ranges(likeness, amounts[0]) : set_digits(likeness, amounts));
    for (unsigned nheaps = 0; nheaps < NSHAPES; nheaps++)
        automaton_free(amounts[nheaps]);
    return added;
}

struct survey {
    const struct lines *lines;
    struct likeness *likeness;
    struct vector vector;
    struct automaton *sources[MAX_MOVES]; /* by vector: the components from which a line has it */
};

static bool add_source(struct survey *survey, const struct line *line)
{
    struct automata *all = survey->lines->all;
    size_t index = 0;
    if (!likeness_add_vector(survey->likeness, &survey->vector, &index, all->error))
        return false;
    struct facts facts = facts_copy(&line->facts);
    struct automaton *source = facts_join(all, &facts, counter_bits(survey->lines->width));
    struct automaton **known = &survey->sources[index];
    return (*known = *known ? automaton_or(*known, source) : source);
}

/* What the line adds to a counter, plus MAX_CHANGE, as the variable VALUE. NULL if it can be more
 * than a vector holds. */
static struct automaton *changes_of(struct automata *all, const struct line *line,
                                    struct linear change)
{
    const struct linear raised = linear_add(change, 1, linear_constant(MAX_CHANGE));
    struct facts facts = facts_copy(&line->facts);
    facts_add(&facts, automaton_or(automaton_less(all, change, linear_constant(-MAX_CHANGE)),
                                   automaton_less(all, linear_constant(MAX_CHANGE), change)));
    if (!check_empty(all, facts_join(all, &facts, 0)))
        return NULL;
    facts = facts_copy(&line->facts);
    facts_add(&facts, automaton_equal(all, raised, linear_variable(VALUE)));
    return facts_join(all, &facts, variable_bit(VALUE));
}

/* The line's facts already fix its changes of the counters before this one. */
static bool survey_line(struct survey *survey, const struct line *line, unsigned counter)
{
    struct automata *all = survey->lines->all;
    if (counter == survey->lines->width)
        return add_source(survey, line);
    const struct linear change = linear_add(line->results[counter], -1, linear_variable(counter));
    struct automaton *changes = changes_of(all, line, change);
    bool surveyed = changes;
    for (uint64_t raised = 0; surveyed && (surveyed = find_from(changes, VALUE, raised, &raised)) &&
                              raised != UINT64_MAX;
         raised++) {
        struct line narrowed = line_copy(line);
        survey->vector.changes[counter] = (int32_t)raised - MAX_CHANGE;
        facts_add(&narrowed.facts,
                  automaton_equal(all, change, linear_constant(survey->vector.changes[counter])));
        surveyed = survey_line(survey, &narrowed, counter + 1);
        facts_free(&narrowed.facts);
    }
    automaton_free(changes);
    return surveyed;
}

static struct automaton *where_legal(const struct lines *lines, const struct vector *vector)
{
    struct automaton *legal = automaton_always(lines->all, 0, true);
    for (unsigned i = 0; i < lines->width; i++)
        legal = automaton_and(legal, at_least(lines->all, i, -vector->changes[i]));
    return legal;
}

static bool add_vectors(struct likeness *likeness, const struct lines *lines)
{
    struct survey survey = {lines, .likeness = likeness};
    bool added = true;
    for (size_t i = 0; added && i < lines->count; i++)
        added = survey_line(&survey, &lines->list[i], 0);
    for (size_t i = 0; i < count_vectors(likeness); i++) {
        if (added && survey.sources[i])
            added =
                check_empty(lines->all, automaton_xor(survey.sources[i],
                                                      where_legal(lines, vector_at(likeness, i))));
        else
            automaton_free(survey.sources[i]);
    }
    return added;
}

bool likeness_add_lines(struct likeness *likeness, const struct lines *lines)
{
    return (lines->width == 1 ? add_heap_moves : add_vectors)(likeness, lines);
}
