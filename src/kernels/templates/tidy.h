/*
 * Makes untidy rows plain, 64 bytes at a time and with no step per cell. Each class of byte is a
 * mask, and the grammar of a row is a few shifts and additions on those:
 *
 *   text    7,"12", +5|# note|8,3|        | is a line end
 *   digit   1..11....1........1.1.
 *   label   1.................1...
 *   out     |||12    5||||||||||3|
 *
 * It accepts less than the lexer does, and never anything else.
 */
#ifndef KERNELS_TEMPLATES_TIDY_H
#define KERNELS_TEMPLATES_TIDY_H

#include "kernels/kernel.h"
#include "kernels/templates/masks.h"

struct classes {
    uint64_t digit, line_end, blank, separator, quote, plus, point, comment;
};

struct tidier {
    struct untidy_text text;
    struct tidy_counts counts;
    uint64_t misfits;
    uint64_t last_digits; /* of the block before */
    bool after_return, after_line_end, after_blank, after_digit, after_cell, after_separator;
    bool after_opening, after_prefix, after_comment, after_hash, after_late_hash;
    bool after_point, after_place;
    bool in_comment, in_quotes, in_gap, in_trailing_gap, in_indent, in_label, in_margin;
};

/* Anything but a blank or a plain word after the # could be a spreadsheet's error value. */
static inline uint64_t find_comments(struct tidier *t, struct block block, struct classes c,
                                     uint64_t line_starts, uint64_t after_blanks)
{
    uint64_t comments = rest_of_runs(block_equal(block, '#'), ~c.line_end, &t->in_comment);
    uint64_t hashes = comments & ~after(comments, &t->after_comment);
    uint64_t spaces = block_equal(block, ' ');
    uint64_t words = t->text.has_labels ? 0 : c.digit | block_in_range(block, 'a', 'z');
    uint64_t late = hashes & ~line_starts;
    t->misfits |= after(hashes, &t->after_hash) & ~(spaces | words | c.line_end);
    t->misfits |= after(late, &t->after_late_hash) & ~spaces;
    t->misfits |= late & ~(t->text.has_late_comments ? after_blanks : 0);
    t->misfits |= comments & (block_in_range(block, 0, '\t' - 1) |
                              block_in_range(block, '\r' + 1, ' ' - 1) | block_equal(block, 0x7f));
    return comments;
}

/* The rarer classes are looked for only while some byte is unexplained. */
static inline struct classes classify_untidy(struct tidier *t, struct block block,
                                             uint64_t *line_starts)
{
    char separator = t->text.separator;
    uint64_t feeds = block_equal(block, '\n');
    struct classes c = {.digit = block_in_range(block, '0', '9'),
                        .blank = block_equal(block, ' '),
                        .separator = separator == ' ' ? 0 : block_equal(block, (uint8_t)separator)};
    uint64_t others = ~(c.digit | feeds | c.blank | c.separator);
    others ^= c.quote = others ? block_equal(block, '"') : 0;
    others ^= c.plus = others ? block_equal(block, '+') : 0;
    others ^= c.point = others ? block_equal(block, '.') : 0;
    uint64_t returns = others ? block_equal(block, '\r') : 0;
    c.blank |= (others ^= returns) && separator == ' ' ? block_equal(block, '\t') : 0;
    others &= ~c.blank;
    c.line_end = feeds | returns;
    t->counts.nbreaks += count_bits(returns | (feeds & ~after(returns, &t->after_return)));
    *line_starts = after(c.line_end, &t->after_line_end);
    uint64_t after_blanks = after(c.blank, &t->after_blank);
    if (!others && !t->after_comment)
        return c;
    uint64_t comments = find_comments(t, block, c, *line_starts, after_blanks);
    t->misfits |= others & ~comments;
    return (struct classes){
        c.digit & ~comments, c.line_end,         c.blank & ~comments, c.separator & ~comments,
        c.quote & ~comments, c.plus & ~comments, c.point & ~comments, comments};
}

/* A number of 1 to 15 digits, which no float rounds, may end in ".0". Returns those bytes. */
static inline uint64_t find_fractions(struct tidier *t, struct block block, struct classes c)
{
    uint128 digits = (uint128)c.digit << 64 | t->last_digits;
    t->last_digits = c.digit;
    if (!c.point && !(t->after_point | t->after_place))
        return 0;
    uint128 long_runs = digits;
    for (int length = 1; length < 16; length *= 2)
        long_runs &= long_runs << length;
    uint64_t places = after(c.point, &t->after_point);
    t->misfits |= c.point & ~(uint64_t)((digits & ~long_runs) >> 63);
    t->misfits |= places & ~block_equal(block, '0');
    t->misfits |= after(places, &t->after_place) & (c.digit | c.point);
    t->counts.has_floats = true;
    return c.point | places;
}

/* A cell is a number, perhaps after a plus, perhaps in quotes. Returns the bytes after cells. */
static inline uint64_t check_cells(struct tidier *t, struct classes c, uint64_t cells)
{
    uint64_t after_cells = after(cells, &t->after_cell);
    uint64_t after_digits = after(c.digit, &t->after_digit);
    if (!(c.quote | c.plus) && !(t->after_prefix | t->in_quotes) && after_cells == after_digits)
        return after_cells;
    uint64_t openings = c.quote & ~after_digits;
    uint64_t after_openings = after(openings, &t->after_opening);
    uint64_t after_prefixes = after(openings | c.plus, &t->after_prefix);
    uint64_t signs = c.plus & after_openings;
    t->misfits |= after_prefixes & ~(c.digit | signs);
    t->misfits |= cells & after_cells & ~(after_prefixes | (after_digits & ~c.plus));
    t->misfits |= past_runs(after_openings, c.digit | c.plus, &t->in_quotes) ^ (c.quote ^ openings);
    return after_cells;
}

/* A separator directly follows a cell, and leads to another. Without one, the row must end. */
static inline void check_separators(struct tidier *t, struct classes c, uint64_t cells,
                                    uint64_t cell_ends)
{
    t->misfits |= c.separator & ~cell_ends;
    t->misfits |= past_runs(after(c.separator, &t->after_separator), c.blank, &t->in_gap) & ~cells;
    t->misfits |= past_runs(cell_ends & ~c.separator, c.blank, &t->in_trailing_gap) &
                  ~(c.line_end | c.comment);
}

/* `in_text` leaves out the digits that were put after the text. */
static inline struct block tidy_block(struct tidier *t, struct block block, uint64_t in_text)
{
    uint64_t line_starts = 0;
    struct classes c = classify_untidy(t, block, &line_starts);
    uint64_t kept = c.digit & ~find_fractions(t, block, c);
    c.digit |= c.point;
    uint64_t cells = c.digit | c.quote | c.plus;
    uint64_t cell_ends = check_cells(t, c, cells) & ~cells;
    if (t->text.separator != ' ')
        check_separators(t, c, cells, cell_ends);
    if (t->text.has_labels) {
        uint64_t labels = past_runs(line_starts, c.blank, &t->in_indent) & cells & in_text;
        t->counts.nrows += count_bits(labels);
        kept &= ~rest_of_runs(labels, cells, &t->in_label);
    }
    /* A kernel may know a line's first number by the line end just before it. */
    return block_put(block_put(block, ~kept, ' '), rest_of_runs(c.line_end, ~kept, &t->in_margin),
                     '\n');
}

static bool tidy(struct untidy_text text, char *out, struct tidy_counts *counts)
{
    struct tidier t = {.text = text, .after_line_end = text.starts_line};
    char last[BLOCK_NBYTES];
    size_t nwhole = text.nbytes - text.nbytes % BLOCK_NBYTES;
    memcpy(memset(last, '0', sizeof last), text.bytes + nwhole, text.nbytes - nwhole);
    for (size_t i = 0; i <= nwhole && !t.misfits; i += BLOCK_NBYTES) {
        uint64_t in_text = i < nwhole ? UINT64_MAX : (UINT64_C(1) << (text.nbytes - i)) - 1;
        __builtin_prefetch(text.bytes + i + 2048);
        block_store(out + i,
                    tidy_block(&t, block_load(i < nwhole ? text.bytes + i : last), in_text));
    }
    *counts = t.counts;
    return !t.misfits && !t.after_comment && !t.in_quotes && !t.after_prefix;
}

#endif
