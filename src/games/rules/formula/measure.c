#include "games/rules/formula/measure.h"

#include "automata/solve.h"

enum { MAX_EXAMPLES = 24, MAX_CORRECTIONS = 3000, MAX_WEIGHT = 500 };

/* A question about the moves that leave each of the measure's sums so far as it was. */
struct question {
    const struct lines *lines;
    const struct measure *measure;
    const uint32_t *weights; /* NULL to ask about the largest counter */
    int64_t rise;            /* is there one that raises it by this much or more? */
    int64_t *example;        /* if not NULL, it gets such a move's change to each counter */
    bool is_so;
};

static struct linear change_of(const uint32_t *weights, const struct linear *after, unsigned width)
{
    struct linear change = {0};
    for (unsigned i = 0; i < width; i++)
        change = linear_add(change, weights[i], linear_add(after[i], -1, linear_variable(i)));
    return change;
}

static bool take_example(struct question *question, const struct automaton *moves,
                         const struct linear *after)
{
    uint128 numbers[NVARIABLES] = {0};
    if (automaton_solve(moves, UINT64_MAX, numbers) == SOLVER_LACKS_MEMORY)
        return fail_memory(moves->all->error);
    for (unsigned i = 0; i < question->lines->width; i++) {
        int128 change = after[i].constant - (int128)numbers[i];
        for (size_t j = 0; j < COUNT_OF(after[i].factors); j++)
            change += after[i].factors[j] * (int128)numbers[j];
        question->example[i] = change > MAX_WEIGHT    ? MAX_WEIGHT
                               : change < -MAX_WEIGHT ? -MAX_WEIGHT
                                                      : (int64_t)change;
    }
    return true;
}

/* `counter` is the one of `after` that is to be the largest. */
static bool ask_of_result(struct question *question, const struct line *line,
                          const struct linear *after, unsigned counter)
{
    struct automata *all = question->lines->all;
    const unsigned width = question->lines->width;
    struct facts facts = facts_copy(&line->facts);
    uint64_t kept = 0;
    for (unsigned i = 0; i < question->measure->nsums; i++)
        facts_add(&facts,
                  automaton_equal(all, change_of(question->measure->weights[i], after, width),
                                  linear_constant(0)));
    for (unsigned i = 0; i < width; i++) {
        const struct linear change = linear_add(after[i], -1, linear_variable(i));
        kept |= question->example ? linear_variables(&change) : 0;
        if (!question->weights)
            facts_add(&facts, automaton_at_most(all, linear_variable(i), after[counter]));
    }
    if (question->weights)
        facts_add(&facts, automaton_at_most(all, linear_constant(question->rise),
                                            change_of(question->weights, after, width)));
    struct automaton *moves = facts_join(all, &facts, kept);
    question->is_so = moves && moves->dead != 0;
    const bool asked =
        moves && (!question->is_so || !question->example || take_example(question, moves, after));
    automaton_free(moves);
    return asked;
}

static bool ask(struct question *question)
{
    const struct lines *lines = question->lines;
    const unsigned ncounters = question->weights ? 1 : lines->width;
    question->is_so = false;
    for (const struct line *line = lines->list; line < lines->list + lines->count; line++)
        for (unsigned first = 0; first < line->nresults; first += lines->width)
            for (unsigned i = 0; i < ncounters && !question->is_so; i++)
                if (!ask_of_result(question, line, line->results + first, i))
                    return false;
    return true;
}

/* The perceptron's rule: an example that does not lower the sum is taken from the weights. */
static bool fit_weights(uint32_t *weights, unsigned width, int64_t (*examples)[GRUNDY_MAX_COUNTERS],
                        size_t count)
{
    for (size_t i = 0, nright = 0, ncorrections = 0; nright < count; i = (i + 1) % count) {
        int64_t change = 0;
        for (unsigned j = 0; j < width; j++)
            change += weights[j] * examples[i][j];
        nright = change < 0 ? nright + 1 : 0;
        for (unsigned j = 0; change >= 0 && j < width; j++) {
            weights[j] = weights[j] > examples[i][j] ? (uint32_t)(weights[j] - examples[i][j]) : 0;
            if (weights[j] > MAX_WEIGHT || ++ncorrections > MAX_CORRECTIONS)
                return false;
        }
    }
    return true;
}

/* Seeks a last sum, which all the moves that are left must lower. */
static bool learn_sum(const struct lines *lines, struct measure *measure, bool *is_found)
{
    int64_t examples[MAX_EXAMPLES][GRUNDY_MAX_COUNTERS] = {0};
    uint32_t *weights = measure->weights[measure->nsums];
    for (unsigned i = 0; i < lines->width; i++)
        weights[i] = 1;
    for (size_t count = 0;
         count < MAX_EXAMPLES && fit_weights(weights, lines->width, examples, count); count++) {
        struct question question = {lines, measure, weights, .example = examples[count]};
        if (!ask(&question))
            return false;
        *is_found = !question.is_so;
        if (*is_found)
            break;
    }
    measure->nsums += *is_found;
    return true;
}

/* Adds the plain sum, or else a single counter, if it is unused and no move that is left raises it.
 */
static bool add_sum(const struct lines *lines, struct measure *measure, unsigned *used,
                    bool *is_added)
{
    uint32_t *weights = measure->weights[measure->nsums];
    *is_added = false;
    for (unsigned choice = 0; choice <= lines->width && !*is_added; choice++) {
        struct question question = {lines, measure, weights, .rise = 1, .is_so = true};
        for (unsigned i = 0; i < lines->width; i++)
            weights[i] = choice == 0 || choice == i + 1;
        if (!(*used >> choice & 1) && !ask(&question))
            return false;
        *is_added = !question.is_so;
        *used |= (unsigned)*is_added << choice;
    }
    measure->nsums += *is_added;
    return true;
}

bool measure_find(const struct lines *lines, struct measure *measure)
{
    bool is_found = false;
    *measure = (struct measure){0};
    unsigned used = 0;
    for (bool is_added = true; is_added;)
        if (!learn_sum(lines, measure, &is_found) || is_found ||
            !add_sum(lines, measure, &used, &is_added))
            return is_found;
    *measure = (struct measure){.is_largest = true};
    struct question question = {lines, .measure = measure};
    return ask(&question) && (!question.is_so || fail(lines->all->error, GRUNDY_OUT_OF_REACH,
                                                      "no measure of the counters was found that "
                                                      "falls with each move, so play may not end"));
}
