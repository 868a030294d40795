/*
 * Puts tokens together into queries, and answers them. This is the one definition of the layouts
 * and their errors; the pipeline's shortcuts only ever reach a state that it would have reached.
 */
#ifndef BATCH_ASSEMBLER_H
#define BATCH_ASSEMBLER_H

#include "batch/batch.h"
#include "output/sink.h"
#include "text/lexer.h"

struct open_query {
    bool open;
    uint64_t seen, wanted; /* numbers, not counting a count; `wanted` is UINT64_MAX if it is free */
    uint64_t value;
    uint64_t line;
    struct place outcome_only; /* of a first heap whose value is out of reach; else line 0 */
};

enum detection {
    DETECTED,
    DETECT_FIRST_LINE,
    DETECT_AFTER_TOTAL /* the next line tells t-lines from t-flow */
};

struct assembler {
    struct batch batch; /* the caller holds its game */
    struct lexer *lexer;
    struct sink *sink;

    enum detection detection;
    struct token first, previous; /* while the layout is being detected */
    bool thousands;               /* the first line still looks like 1,234,567 */

    bool wants_total, total_line_open;
    uint64_t total; /* UINT64_MAX if there is no limit */
    uint64_t nqueries;
    const char *too_many; /* replaces the message for a query past the total */

    struct open_query query;
    struct buffer numbers; /* of the open query, if the batch keeps them */
    uint64_t first_number;
};

bool assembler_init(struct assembler *assembler, struct game *game, struct lexer *lexer,
                    struct sink *sink, const struct style *style, enum layout_kind layout,
                    grundy_error *error);
void assembler_free(struct assembler *assembler);

bool assembler_take(struct assembler *assembler, const struct token *token, grundy_error *error);

void assembler_open_query(struct assembler *assembler, uint64_t line);

/* Are the layout and the separator known, so that text further on can be read out of order? */
bool assembler_is_settled(const struct assembler *assembler);

#endif
