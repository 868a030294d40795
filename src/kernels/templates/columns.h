/*
 * Blanks out the columns that are not read, 64 bytes at a time. One addition moves every row of a
 * block from a separator to its next:
 *
 *   text    x,1,2,"a,b"|yy,3,4,c|        | is a line end; cells 1 and 2 are kept
 *   out       1,2      |   3,4  |
 *
 * It accepts less than the lexer does in the cells that it blanks, and leaves the rest to `tidy`.
 */
#ifndef KERNELS_TEMPLATES_COLUMNS_H
#define KERNELS_TEMPLATES_COLUMNS_H

#include "kernels/kernel.h"
#include "kernels/templates/masks.h"

struct blanker {
    uint64_t misfits, nrows;
    uint64_t in_quotes; /* all bits or none */
    bool after_line_end, after_border, after_blank, after_closing, in_front, in_back;
    bool in_cell[MAX_BLANKED_CELLS];
};

static inline uint64_t running_parity(uint64_t mask)
{
    for (int shift = 1; shift < 64; shift *= 2)
        mask ^= mask << shift;
    return mask;
}

/* The separators outside quotes. Quotes must be around whole cells, or doubled within them. */
static inline uint64_t find_separators(struct blanker *b, struct block block, char separator,
                                       uint64_t line_ends)
{
    uint64_t quotes = block_equal(block, '"');
    uint64_t quoted = running_parity(quotes) ^ b->in_quotes;
    b->in_quotes = 0 - (quoted >> 63);
    uint64_t separators = block_equal(block, (uint8_t)separator) & ~quoted;
    uint64_t borders = separators | (line_ends & ~quoted);
    uint64_t starts = after(borders, &b->after_border);
    uint64_t after_closings = after(quotes & ~quoted, &b->after_closing);
    uint64_t openers = block_equal(block, '#') | block_equal(block, '%') | block_equal(block, '{');
    b->misfits |= quotes & quoted & ~(starts | after_closings);
    b->misfits |= after_closings & ~(borders | quotes);
    b->misfits |= (block_in_range(block, 0, ' ' - 1) | block_equal(block, 0x7f)) & ~borders;
    b->misfits |= openers & (starts | after(block_equal(block, ' '), &b->after_blank));
    return separators;
}

/* Whether a cell goes on in the next block or starts it, one carry will do. */
static inline uint64_t next_borders(uint64_t borders, uint64_t cells, bool *carry)
{
    uint64_t next = past_runs(borders << 1, cells, carry);
    *carry |= borders >> 63;
    return next;
}

static inline struct block blank_block(struct blanker *b, struct block block,
                                       const struct table_text *text)
{
    uint64_t line_ends = block_equal(block, '\n') | block_equal(block, '\r');
    uint64_t separators = find_separators(b, block, text->separator, line_ends);
    uint64_t cells = ~(separators | line_ends);
    uint64_t line_starts = after(line_ends, &b->after_line_end) & ~line_ends;
    b->nrows += count_bits(line_starts);
    uint64_t before[MAX_BLANKED_CELLS + 1]; /* the borders before each cell */
    uint64_t borders = before[0] = line_ends;
#pragma GCC unroll 4
    for (uint64_t cell = 0; cell < text->ncells; cell++)
        borders = before[cell + 1] = next_borders(borders, cells, &b->in_cell[cell]) & separators;
    b->misfits |= text->has_no_more_cells ? borders : 0;
    uint64_t blanked = 0;
    if (text->kept.low > 0) {
        uint64_t last = before[text->kept.low];
        blanked = last | rest_of_runs(line_starts, ~(last | line_ends), &b->in_front);
    }
    if (text->kept.high < text->ncells)
        blanked |= rest_of_runs(before[text->kept.high + 1], ~line_ends, &b->in_back);
    return block_put(block, blanked, ' ');
}

static uint64_t blank_columns(struct table_text text, char *out)
{
    struct blanker b = {.after_line_end = true, .after_border = true, .in_cell = {true}};
    char last[BLOCK_NBYTES];
    size_t nwhole = text.nbytes - text.nbytes % BLOCK_NBYTES;
    memcpy(memset(last, '\n', sizeof last), text.bytes + nwhole, text.nbytes - nwhole);
    for (size_t i = 0; i <= nwhole && !b.misfits; i += BLOCK_NBYTES) {
        prefetch_ahead(text.bytes + i);
        block_store(out + i,
                    blank_block(&b, block_load(i < nwhole ? text.bytes + i : last), &text));
    }
    return b.misfits ? 0 : b.nrows;
}

#endif
