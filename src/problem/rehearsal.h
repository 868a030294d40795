/*
 * Goes through a problem's play without searching any game, so that `validate` and `gen` pass no
 * input that `eval` refuses.
 */
#ifndef PROBLEM_REHEARSAL_H
#define PROBLEM_REHEARSAL_H

#include "problem/state.h"

/* All zeros but the state is ready. */
struct rehearsal {
    struct game_state *state;
    uint64_t nput;
    struct buffer numbers; /* those of them that the game must see */
};

/* Does a `game`, `edge`, `move`, `put`, `answer` or `print`. An array may be a count alone. */
bool rehearse(struct rehearsal *rehearsal, const struct statement *statement);

/* Is the error that it has left one that other numbers might avoid? */
static inline bool is_fault_of_numbers(const grundy_error *error)
{
    return error->status == GRUNDY_BAD_INPUT || error->status == GRUNDY_BAD_ARGUMENT;
}

/* Might one of the problem's games refuse a position for the numbers in it? */
bool rehearsal_needs_numbers(struct rehearsal *rehearsal);

#endif
