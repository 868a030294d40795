/*
 * Lists a component's options. To dispatch once per move would be several times slower than C, so
 * the innermost `for` is taken a block of rounds at a time, and each expression gives a column.
 * Most moves only add to or subtract from their counters, and then a column is just two numbers.
 */
#ifndef GAMES_CUSTOM_OPTIONS_H
#define GAMES_CUSTOM_OPTIONS_H

#include "language/program.h"

/* A move line, with the values that its variables had. */
struct rule {
    const struct move_line *line;
    struct value *values;
    const struct clause *innermost; /* the last `for`, or NULL */
    bool is_linear;                 /* its results are, in that loop's variable */
};

struct rules {
    const char *name; /* of their file */
    struct buffer list;
    unsigned max_results;
};

struct column {
    const int64_t *lanes; /* or NULL for first, first + step, ... */
    int64_t first, step;
};

/* The counters that some moves leave. If it is linear, all of them are legal. */
struct options {
    struct column columns[MAX_MOVE_NUMBERS];
    unsigned ncolumns;
    uint64_t count;
    bool is_linear;
};

/* All zeros but `scope.error` is ready. It serves one thread. */
struct lister {
    struct scope scope;
    uint64_t max_steps;
    bool (*take)(void *context, const struct options *options); /* false to stop */
    void *context;
    bool failed, is_over_budget;

    const struct rule *rule;
    struct options options;
    struct buffer lanes, arrays[MAX_LOCALS];
};

struct rule rule_of(const struct move_line *line, struct value *values);

/* False if it was stopped, or has failed. */
bool list_options(struct lister *lister, const struct rules *rules, const uint64_t *component);
void lister_free(struct lister *lister);

static inline int64_t column_at(struct column column, uint64_t lane)
{
    return column.lanes ? column.lanes[lane]
                        : (int64_t)((uint64_t)column.first + lane * (uint64_t)column.step);
}

/* False if that move is not legal. */
static inline bool option_at(const struct options *options, uint64_t lane, uint64_t *counters)
{
    uint64_t signs = 0;
    for (unsigned i = 0; i < options->ncolumns; i++)
        signs |= counters[i] = (uint64_t)column_at(options->columns[i], lane);
    return signs <= INT64_MAX;
}

#endif
