/* Keeps moves as text, so that a long file need not find and spell each one anew. */
#ifndef OUTPUT_ANSWER_MEMO_H
#define OUTPUT_ANSWER_MEMO_H

#include "output/answer.h"

struct move_memo;

/* NULL if the game can have none, or has not yet been asked enough to pay for one. */
struct move_memo *memo_for(const struct game *game, size_t nqueries);

/* A sum under the XOR rule, whose least winning move is wanted. */
struct question {
    const uint64_t *numbers;
    size_t count;
    uint64_t value;
};

/* Writes a line for each of up to MAX_QUESTIONS. Taken together, they wait for memory only once. */
enum { MAX_QUESTIONS = 128 };
char *memo_put_moves(char *out, struct move_memo *memo, const struct game *game,
                     const struct question *questions, size_t count);

/* Lines for what a game's look_up_moves gave. May write KEPT_LINE_NBYTES past their end. */
enum { KEPT_LINE_NBYTES = 32 };
char *put_ranked_moves(char *out, const struct game *game, const uint64_t *xors, size_t count,
                       uint64_t *nwins);

#endif
