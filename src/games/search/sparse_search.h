/* A position's value under any rules, from just the positions that play can reach from it. */
#ifndef GAMES_SEARCH_SPARSE_SEARCH_H
#define GAMES_SEARCH_SPARSE_SEARCH_H

#include "games/game.h"
#include "games/search/sparse_table.h"

enum { MAX_OPTION_NUMBERS = 2 * MAX_WIDTH };

/* What a move leaves: a sum of components, which may be empty. */
struct sparse_option {
    uint64_t move; /* in any numbering from 0 */
    size_t ncomponents;
    uint64_t numbers[MAX_OPTION_NUMBERS];
};

/* Advances option->move to the least legal one not before it, and fills in the rest. */
typedef bool option_finder(const void *rules, const uint64_t *position,
                           struct sparse_option *option);

struct sparse_search {
    option_finder *find_option;
    const void *rules;
    uint64_t max_positions; /* that it may add */
    uint64_t max_nbytes;    /* for the whole table and the stack */
    const grundy_observer *observer;
    enum bound bound; /* set with GRUNDY_OUT_OF_REACH: which of the two limits it met */
};

/*
 * Adds the position to the table, with all that it depends on. A position that can recur is bad
 * input. A search that fails leaves the table as it was.
 */
bool sparse_solve(struct sparse_table *table, struct sparse_search *search,
                  const uint64_t *position, grundy_error *error);

#endif
