/* The game that a problem has started, and the position that it is building. */
#ifndef PROBLEM_STATE_H
#define PROBLEM_STATE_H

#include "batch/query.h"
#include "problem/run.h"
#include "problem/shelf.h"

enum { MAX_PUT_ARRAYS = 1 << 20 };

struct game_state {
    struct run *run;
    const struct settings *settings;
    enum print print; /* the most that is asked of a position */
    bool needs_value;
    bool judges_rehearsal; /* a rehearsed position is then judged, so all its numbers are kept */
    double table_seconds;  /* of the games that have ended */

    const struct statement *started; /* NULL if there is no game */
    struct game *game;
    uint64_t nreads_at_start;
    struct buffer name, next_name; /* its text or ranges, so that the same game can be kept */
    struct buffer pairs;           /* the ends of edges that are being added */
    bool is_ready;                 /* its rules are complete, and it is held */
    bool is_borrowed, has_bad_graph;
    bool takes_any_numbers; /* it refuses a position only for their count */
    struct batch batch;

    struct shelf *shelf;     /* or NULL */
    struct shelved *shelved; /* if the game is from there */
    struct buffer key;       /* the game's statements, and the values that they used */
    uint64_t nsteps_at_start;
    bool is_draft;  /* it runs out of turn, and so may change no game but its own */
    bool is_spoilt; /* a draft has ended a game that the shelf would have kept */

    struct query query;
    struct value waiting;  /* numbers whose game is not ready, or has no sums */
    struct buffer lengths; /* of the arrays among those, in case they are components */
    struct buffer arrays;  /* then: the position, with each array after its length */
    struct fold fold;
    uint64_t nput; /* in a rehearsal, where only the numbers that the game must see wait */
};

/* Ends the game if it belongs on the shelf. */
void state_shelve_game(struct game_state *state);

/* Ends the game, and frees all. The state can be used again. */
void state_close(struct game_state *state);

/* These do the statements of their names. */
bool state_start(struct game_state *state, const struct statement *game);
bool state_add_edge(struct game_state *state, const struct statement *edge);
bool state_add_move(struct game_state *state, const struct statement *move);
bool state_put(struct game_state *state, const struct statement *put, bool is_direct);

/* Adds pairs of numbers below 2^63 if they all are vertices among `ends`, and sets *is_added. */
bool state_add_edges(struct game_state *state, const uint64_t *pairs, size_t nedges,
                     struct range ends, bool *is_added);

/* Completes the game's rules and holds it. */
bool state_prepare(struct game_state *state, const struct statement *statement);

static inline bool has_kind(const struct game_state *state, enum game_kind kind)
{
    return state->started && state->started->game.kind == kind;
}

/* If the game is a graph, completes it, which refuses a cycle. */
static inline bool state_check_graph(struct game_state *state)
{
    return !has_kind(state, GAME_GRAPH) || state_prepare(state, state->started);
}

/* Plays on another state's game, which is ready and not held. */
void state_borrow(struct game_state *state, const struct game_state *lender);

static inline bool state_has_arrays(const struct game_state *state)
{
    return state->game->class->has_arrays;
}

/* In a game on arrays, refuses a position of `count` numbers unless all were put as arrays. */
bool state_check_arrays(const struct game_state *state, const struct statement *answer,
                        uint64_t count);

static inline bool state_note_array(struct game_state *state, size_t length)
{
    return buffer_count(&state->lengths) > MAX_PUT_ARRAYS || buffer_push(&state->lengths, length) ||
           fail_memory(state->run->scope.error);
}

/* Moves what waits into the query. The game must be ready, and have sums. */
bool state_stop_waiting(struct game_state *state);

static inline bool state_is_empty(const struct game_state *state)
{
    return query_count(&state->query) == 0 && state->waiting.store.nbytes == 0 &&
           state->lengths.nbytes == 0;
}

/* It lasts until the state is cleared. */
bool state_position(struct game_state *state, const struct statement *answer,
                    struct position *position);

static inline void state_clear(struct game_state *state)
{
    query_clear(&state->query);
    state->nput = 0;
    state->waiting.store.nbytes = state->waiting.digits.nbytes = state->lengths.nbytes = 0;
}

/*
 * A rehearsal goes through the statements without searching any game, so that `validate` and `gen`
 * pass no input that `eval` refuses. In it, an array may be a count alone.
 */

/* Might one of the problem's games refuse a position for the numbers in it? */
bool rehearsal_needs_numbers(struct game_state *state);

bool rehearse_item_slowly(struct game_state *state, const struct expression *item);

/* One item of a `put`. */
static inline bool rehearse_item(struct game_state *state, const struct expression *item)
{
    const struct value *value = &state->run->scope.values[item->slot];
    if (item->operation == OP_ARRAY && value->is_set && !value->array.items) {
        state->nput += value->array.count;
        return state_note_array(state, value->array.count);
    }
    if (item->operation == OP_VARIABLE && value->is_set && value->number >= 0 &&
        state->takes_any_numbers && !state->judges_rehearsal)
        state->nput++;
    else
        return rehearse_item_slowly(state, item);
    return true;
}

/* Goes back to when only so many numbers and arrays had been put. */
static inline void state_rewind(struct game_state *state, uint64_t nput, size_t narrays)
{
    state->lengths.nbytes = smaller(state->lengths.nbytes, narrays * sizeof(uint64_t));
    state->nput = nput;
    state->waiting.store.nbytes = smaller(state->waiting.store.nbytes, nput * sizeof(uint64_t));
}

/* A `game`, `edge`, `move`, `answer` or `print`. An answer leaves the position as it is. */
bool rehearse(struct game_state *state, const struct statement *statement);

/* Does this answer need no rehearsal? */
static inline bool is_sure_answer(const struct game_state *state, const struct statement *answer)
{
    const struct part *win = answer->answer.texts[OUTCOME_WIN].parts;
    return state->is_ready && state->takes_any_numbers && win && !win->hole &&
           !state_has_arrays(state) &&
           (state->game->width == 1 || state->nput == state->game->width);
}

/* Is the error that a rehearsal has left one that other numbers might avoid? */
static inline bool is_fault_of_numbers(const grundy_error *error)
{
    return error->status == GRUNDY_BAD_INPUT || error->status == GRUNDY_BAD_ARGUMENT;
}

#endif
