/* Answers as text, in every print mode. */
#ifndef OUTPUT_ANSWER_H
#define OUTPUT_ANSWER_H

#include <string.h>

#include "games/position.h"

struct style {
    enum print print;
    char words[2][2 * WORD_MAX_NBYTES + 4]; /* each with its line end, and room to be quoted */
    size_t word_nbytes[2];
};

struct answers {
    struct buffer text;
    uint64_t nqueries, nwins;
};

static inline enum need need_of_print(enum print print)
{
    return print == PRINT_GRUNDY ? NEED_VALUE : NEED_OUTCOME;
}

/* The words serve unless the settings have their own. */
struct style style_of(const struct settings *settings, const char *win, const char *loss);

/* The most text that one query can bring. */
size_t style_max_nbytes(const struct style *style, const struct game *game);

/* These append, and fail only for lack of memory. The game must be held. */
bool answer_position(struct answers *answers, const struct style *style, const struct game *game,
                     const struct position *position);
bool answer_outcomes(struct answers *answers, const struct style *style, const uint8_t *wins,
                     size_t count);

/* What `--print count` shows. Returns its length. */
enum { TOTALS_MAX_NBYTES = 100 };
size_t spell_totals(char text[TOTALS_MAX_NBYTES], const grundy_record *record);

/* Returns the end of the text. Needs room for SPELLING_MAX_NBYTES. */
char *put_spelling(char *out, const struct spelling *spelling);
enum { SPELLING_MAX_NBYTES = 160 };

/* The common case of answer_position, for loops that have reserved room themselves. */
static inline char *put_word(char *out, const struct style *style, bool win)
{
    if (style->word_nbytes[win] <= 8)
        memcpy(out, style->words[win], 8);
    else
        memcpy(out, style->words[win], style->word_nbytes[win]);
    return out + style->word_nbytes[win];
}

static inline char *put_decimal(char *out, uint64_t number)
{
    if (number >= 10)
        return decimal_put(out, number);
    *out = (char)('0' + number);
    return out + 1;
}

/* Both write a whole line. NULL is no play. */
char *put_play(char *out, const struct game *game, const struct play *play);
char *put_answer(char *out, const struct style *style, const struct game *game,
                 const struct position *position);

#endif
