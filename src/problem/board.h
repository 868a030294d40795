/* The game that a problem has started, and the position that it is building. */
#ifndef PROBLEM_BOARD_H
#define PROBLEM_BOARD_H

#include "batch/query.h"
#include "problem/run.h"

struct board {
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

/* Ends the game, and frees all. The board can be used again. */
void board_close(struct board *board);

/* These do the statements of their names. */
bool board_start(struct board *board, const struct statement *game);
bool board_add_edge(struct board *board, const struct statement *edge);
bool board_add_move(struct board *board, const struct statement *move);
bool board_put(struct board *board, const struct statement *put, bool is_direct);

bool fail_negative_put(const struct scope *scope, const struct expression *item, int64_t number);

/* Adds pairs of numbers below 2^63 if they all are vertices among `ends`, and sets *is_added. */
bool board_add_edges(struct board *board, const uint64_t *pairs, size_t nedges, struct range ends,
                     bool *is_added);

/* If the game is a graph, completes it, which refuses a cycle. */
bool board_check_graph(struct board *board);

/* Completes the game's rules and holds it. */
bool board_prepare(struct board *board, const struct statement *statement);

/* Plays on another board's game, which is ready and not held. */
void board_borrow(struct board *board, const struct board *lender);

/* Moves what waits into the query. The game must be ready, and have sums. */
bool board_stop_waiting(struct board *board);

static inline bool board_is_empty(const struct board *board)
{
    return query_count(&board->query) == 0 && board->waiting.store.nbytes == 0;
}

/* It lasts until the board is cleared. */
bool board_position(struct board *board, const struct statement *answer, struct position *position);

static inline void board_clear(struct board *board)
{
    query_clear(&board->query);
    board->waiting.store.nbytes = board->waiting.digits.nbytes = 0;
}

#endif
