#include "output/answer.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/arithmetic.h"
#include "base/decimal.h"

struct style style_of(const struct settings *settings, const char *win, const char *loss)
{
    struct style style = {.print = settings->print};
    const char *defaults[] = {loss, win};
    for (size_t i = 0; i < 2 && style.print == PRINT_OUTCOME; i++) {
        const char *word = *settings->words[i] ? settings->words[i] : defaults[i];
        style.word_nbytes[i] =
            (size_t)snprintf(style.words[i], sizeof style.words[i], "%s\n", word);
    }
    return style;
}

size_t style_max_nbytes(const struct style *style, const struct game *game)
{
    if (style->print == PRINT_GRUNDY)
        return DECIMAL_MAX_DIGITS + 1;
    if (style->print == PRINT_MOVE)
        return smaller(game->move_length * (DECIMAL_MAX_DIGITS + 1U), SPELLING_MAX_NBYTES);
    return larger(8, larger(style->word_nbytes[0], style->word_nbytes[1]));
}

char *put_spelling(char *out, const struct spelling *spelling)
{
    for (unsigned i = 0; i < spelling->count; i++) {
        *out = '-';
        out = put_decimal(out + spelling->negative[i], spelling->magnitudes[i]);
        *out++ = ' ';
    }
    return out - 1;
}

char *put_play(char *out, const struct game *game, const struct play *play)
{
    if (play) {
        struct spelling spelling;
        spell_play(game, *play, &spelling);
        out = put_spelling(out, &spelling);
    } else {
        *out++ = '-';
    }
    *out = '\n';
    return out + 1;
}

char *put_answer(char *out, const struct style *style, const struct game *game,
                 const struct position *position)
{
    struct play play = {0};
    if (style->print == PRINT_MOVE)
        return put_play(out, game, position_find_play(game, position, &play) ? &play : NULL);
    if (style->print != PRINT_GRUNDY)
        return put_word(out, style, position->verdict.wins);
    out = put_decimal(out, position->verdict.value);
    *out = '\n';
    return out + 1;
}

bool answer_position(struct answers *answers, const struct style *style, const struct game *game,
                     const struct position *position)
{
    char *out = buffer_reserve(&answers->text, style_max_nbytes(style, game));
    if (!out)
        return false;
    answers->text.nbytes += (size_t)(put_answer(out, style, game, position) - out);
    answers->nqueries++;
    answers->nwins += position->verdict.wins;
    return true;
}

/* One-letter words, in a loop that compilers vectorise. */
static char *put_letters(char *restrict out, const struct style *style,
                         const uint8_t *restrict wins, size_t count)
{
    uint16_t lines[2];
    memcpy(&lines[0], style->words[0], sizeof *lines);
    memcpy(&lines[1], style->words[1], sizeof *lines);
    for (size_t i = 0; i < count; i++) {
        uint16_t line = (uint16_t)(lines[0] + wins[i] * (uint16_t)(lines[1] - lines[0]));
        memcpy(out + 2 * i, &line, sizeof line);
    }
    return out + 2 * count;
}

static uint64_t count_wins(const uint8_t *wins, size_t count)
{
    /* Sums that fit in a byte are added a whole vector at a time. */
    enum { BLOCK = 128 };
    uint64_t nwins = 0;
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK) {
        uint8_t sum = 0;
        for (size_t j = 0; j < BLOCK; j++)
            sum += wins[i + j];
        nwins += sum;
    }
    for (; i < count; i++)
        nwins += wins[i];
    return nwins;
}

bool answer_outcomes(struct answers *answers, const struct style *style, const uint8_t *wins,
                     size_t count)
{
    size_t longest = larger(style->word_nbytes[0], style->word_nbytes[1]);
    char *out = buffer_reserve(&answers->text, count * longest + 8);
    if (!out)
        return false;
    if (longest == 2)
        out = put_letters(out, style, wins, count);
    for (size_t i = 0; i < count && longest > 2; i++)
        out = put_word(out, style, wins[i]);
    answers->text.nbytes = (size_t)(out - answers->text.bytes);
    answers->nqueries += count;
    answers->nwins += count_wins(wins, count);
    return true;
}

size_t spell_totals(char text[TOTALS_MAX_NBYTES], const grundy_record *record)
{
    return (size_t)snprintf(text, TOTALS_MAX_NBYTES,
                            "queries: %" PRIu64 "\nwins: %" PRIu64 "\nlosses: %" PRIu64 "\n",
                            record->nqueries, record->nwins, record->nqueries - record->nwins);
}
