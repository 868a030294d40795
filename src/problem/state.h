/* The game that a problem has started, and the position that it is building. */
#ifndef PROBLEM_STATE_H
#define PROBLEM_STATE_H

#include "batch/query.h"
#include "problem/run.h"

struct game_state {
    struct run *run;
    const struct settings *settings;
    enum print print; /* the most that is asked of a position */
    bool needs_value;
    double table_seconds; /* of the games that have ended */

    const struct statement *started; /* NULL if there is no game */
    struct game *game;
    uint64_t nreads_at_start;
    struct buffer name, next_name; /* its text or ranges, so that the same game can be kept */
    bool is_ready;                 /* its rules are complete, and it is held */
    bool is_borrowed, has_bad_graph;
    struct batch batch;

    struct query query;
    struct value waiting; /* numbers whose game is not ready, or has no sums */
    struct fold fold;
};

/* Ends the game, and frees all. The state can be used again. */
void state_close(struct game_state *state);

/* These do the statements of their names. */
bool state_start(struct game_state *state, const struct statement *game);
bool state_add_edge(struct game_state *state, const struct statement *edge);
bool state_add_move(struct game_state *state, const struct statement *move);
bool state_put(struct game_state *state, const struct statement *put, bool is_direct);

bool fail_negative_put(const struct scope *scope, const struct expression *item, int64_t number);

/* Adds pairs of numbers below 2^63 if they all are vertices among `ends`, and sets *is_added. */
bool state_add_edges(struct game_state *state, const uint64_t *pairs, size_t nedges,
                     struct range ends, bool *is_added);

/* If the game is a graph, completes it, which refuses a cycle. */
bool state_check_graph(struct game_state *state);

/* Completes the game's rules and holds it. */
bool state_prepare(struct game_state *state, const struct statement *statement);

/* Plays on another state's game, which is ready and not held. */
void state_borrow(struct game_state *state, const struct game_state *lender);

/* Moves what waits into the query. The game must be ready, and have sums. */
bool state_stop_waiting(struct game_state *state);

static inline bool state_is_empty(const struct game_state *state)
{
    return query_count(&state->query) == 0 && state->waiting.store.nbytes == 0;
}

/* It lasts until the state is cleared. */
bool state_position(struct game_state *state, const struct statement *answer,
                    struct position *position);

static inline void state_clear(struct game_state *state)
{
    query_clear(&state->query);
    state->waiting.store.nbytes = state->waiting.digits.nbytes = 0;
}

#endif
