/*
 * Counts tokens off into queries, and hands their positions to the sink. This is the one definition
 * of where queries end, and of those errors; a cut only ever reaches a state that tokens would
 * have. The game must be held for all but opening and closing.
 */
#ifndef BATCH_ASSEMBLER_H
#define BATCH_ASSEMBLER_H

#include "batch/cut.h"
#include "batch/opening.h"
#include "output/sink.h"

struct assembler;

/* NULL for lack of memory. */
struct assembler *assembler_open(const struct batch *batch, struct lexer *lexer, struct sink *sink,
                                 grundy_error *error);
void assembler_close(struct assembler *assembler);

/* Takes over what an opening has decided, and the tokens that it has read. */
bool assembler_begin(struct assembler *assembler, const struct opening *opening,
                     grundy_error *error);

/* Makes the open or last query the final one. `too_many` is the error for any other. */
void assembler_allow_one(struct assembler *assembler, const char *too_many);

bool assembler_take(struct assembler *assembler, const struct token *token, grundy_error *error);

const struct batch *assembler_batch(const struct assembler *assembler);

/* How many numbers the open query lacks: 0 if none is open, NO_LIMIT if any number will do. */
uint64_t assembler_missing(const struct assembler *assembler);

/* Has --until met its query? If there is none: was the last query empty, or all zeros? */
bool assembler_has_ended(const struct assembler *assembler);
bool assembler_ends_in_zeros(const struct assembler *assembler);

/* Is the separator known, so that text further on can be read out of order? */
bool assembler_is_settled(const struct assembler *assembler);

enum cut_result {
    CUT_TAKEN,
    CUT_MISPLACED, /* its head is not what the open query lacks */
    CUT_DECLINED,  /* its numbers must come as tokens */
    CUT_FAILED
};

/* `text` has the cut's answers. `tail_line` is where its tail begins; only a comparer needs it. */
enum cut_result assembler_take_cut(struct assembler *assembler, const struct cut *cut,
                                   struct numbers numbers, const char *text, uint64_t tail_line,
                                   grundy_error *error);

#endif
