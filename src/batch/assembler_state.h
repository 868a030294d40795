/* For assembler.c and assembler_cut.c alone. */
#ifndef BATCH_ASSEMBLER_STATE_H
#define BATCH_ASSEMBLER_STATE_H

#include "batch/assembler.h"

struct assembler {
    struct batch batch;
    struct lexer *lexer;
    struct sink *sink;

    uint64_t nqueries, total;
    const char *too_many;     /* replaces the message for a query past the total */
    uint64_t ambiguous_count; /* see struct opening; 0 once the first query is over */
    struct place first_place;

    bool open;
    uint64_t wanted; /* numbers in the open query, not counting a count; or NO_LIMIT */
    uint64_t line;   /* on which it began */
    struct query query;
    bool has_nonzero;                     /* the open query, or else the last */
    struct token held[UNTIL_MAX_NUMBERS]; /* that have begun a query as --until does */
    size_t nheld;
    bool has_ended;      /* by --until */
    uint64_t nleft_over; /* numbers that the ending query may still have */
    struct answers head; /* scratch, for the query that a cut completes */
};

static inline void assembler_open_query(struct assembler *assembler, uint64_t line)
{
    const struct batch *batch = &assembler->batch;
    bool fixed = !game_has_sums(batch->game) || batch->end == END_BY_WIDTH;
    assembler->open = true;
    assembler->wanted = fixed ? batch->game->width : NO_LIMIT;
    assembler->line = line;
    assembler->has_nonzero = false;
    query_clear(&assembler->query);
}

#endif
