/* Answers as text, in every print mode. */
#ifndef OUTPUT_ANSWER_H
#define OUTPUT_ANSWER_H

#include <string.h>

#include "games/position.h"

struct style {
    enum print print;
    char words[NOUTCOMES]
              [2 * WORD_MAX_NBYTES + 4]; /* each with its line end, and room to be quoted */
    size_t word_nbytes[NOUTCOMES];
};

struct answers {
    struct buffer text;
    uint64_t nqueries, nwins, ndraws;
};

static inline enum need need_of_print(enum print print)
{
    return print == PRINT_GRUNDY ? NEED_VALUE : NEED_OUTCOME;
}

/* The words serve unless the settings have their own. */
struct style style_of(const struct settings *settings, const char *win, const char *loss);

/* The most text that a query of `count` numbers can bring. Too much to reserve, if plays have any
 * length. */
size_t style_max_nbytes(const struct style *style, const struct game *game, size_t count);

static inline enum outcome outcome_of(struct verdict verdict)
{
    return verdict.draws ? OUTCOME_DRAW : verdict.wins ? OUTCOME_WIN : OUTCOME_LOSS;
}

static inline void answers_tally(struct answers *answers, struct verdict verdict)
{
    answers->nqueries++;
    answers->nwins += verdict.wins;
    answers->ndraws += verdict.draws;
}

static inline void answers_add_tallies(struct answers *answers, const struct answers *more)
{
    answers->nqueries += more->nqueries;
    answers->nwins += more->nwins;
    answers->ndraws += more->ndraws;
}

static inline void answers_clear(struct answers *answers)
{
    *answers = (struct answers){.text = {answers->text.bytes, 0, answers->text.capacity}};
}

/* These append. The game must be held. The second fails only for lack of memory. */
bool answer_position(struct answers *answers, const struct style *style, const struct game *game,
                     const struct position *position, grundy_error *error);
bool answer_outcomes(struct answers *answers, const struct style *style, const uint8_t *wins,
                     size_t count);

/* What `--print count` shows. Returns its length. */
enum { TOTALS_MAX_NBYTES = 130 };
size_t spell_totals(char text[TOTALS_MAX_NBYTES], const struct answers *totals, bool with_draws);

/* Returns the end of the text. Needs the room that style_max_nbytes gives for a move. */
char *put_spelling(char *out, const struct spelling *spelling);

/* The common case of answer_position, for loops that have reserved room themselves. */
static inline char *put_word(char *out, const struct style *style, enum outcome outcome)
{
    if (style->word_nbytes[outcome] <= 8)
        memcpy(out, style->words[outcome], 8);
    else
        memcpy(out, style->words[outcome], style->word_nbytes[outcome]);
    return out + style->word_nbytes[outcome];
}

static inline char *put_decimal(char *out, uint64_t number)
{
    if (number >= 10)
        return decimal_put(out, number);
    *out = (char)('0' + number);
    return out + 1;
}

/* A line, however long the play is. False for lack of memory. */
bool append_play(struct buffer *text, const struct game *game, const struct play *play);

/* Both write a whole line. NULL is no play; and as a result, an error. */
char *put_play(char *out, const struct game *game, const struct play *play);
char *put_answer(char *out, const struct style *style, const struct game *game,
                 const struct position *position, grundy_error *error);

#endif
