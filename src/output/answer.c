#include "output/answer.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/arithmetic.h"
#include "base/strings/decimal.h"

struct style style_of(const struct settings *settings, const char *win, const char *loss)
{
    struct style style = {.print = settings->print};
    const char *defaults[] = {loss, win, "D"};
    for (size_t i = 0; i < NOUTCOMES && style.print == PRINT_OUTCOME; i++) {
        const char *word = *settings->words[i] ? settings->words[i] : defaults[i];
        style.word_nbytes[i] =
            (size_t)snprintf(style.words[i], sizeof style.words[i], "%s\n", word);
    }
    return style;
}

size_t style_max_nbytes(const struct style *style, const struct game *game, size_t count)
{
    if (style->print == PRINT_GRUNDY || style->print == PRINT_MOVE_COUNT)
        return DECIMAL_MAX_DIGITS + 1;
    if (style->print == PRINT_MOVE)
        return larger(longest_spelling(game, count), 1) * (DECIMAL_MAX_DIGITS + 2);
    const size_t *nbytes = style->word_nbytes;
    return larger(larger(8, nbytes[OUTCOME_DRAW]),
                  larger(nbytes[OUTCOME_LOSS], nbytes[OUTCOME_WIN]));
}

char *put_spelling(char *out, const struct spelling *spelling)
{
    for (size_t i = 0; i < spelling_length(spelling); i++) {
        struct spelled_number number = spelling_at(spelling, i);
        *out = '-';
        out = put_decimal(out + number.negative, number.magnitude);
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

bool append_play(struct buffer *text, const struct game *game, const struct play *play)
{
    struct spelling spelling = {0};
    if (play)
        spell_play(game, *play, &spelling);
    char *out = buffer_reserve(text, (spelling_length(&spelling) + 1) * (DECIMAL_MAX_DIGITS + 2));
    if (out)
        text->nbytes += (size_t)(put_play(out, game, play) - out);
    return out;
}

struct long_move {
    const struct game *game;
    struct buffer *text;
    bool is_found, lacks_memory;
};

static bool append_visited(void *context, const struct play *play)
{
    struct long_move *move = context;
    move->is_found = true;
    move->lacks_memory = !append_play(move->text, move->game, play);
    return false;
}

static bool answer_long_move(struct answers *answers, const struct game *game,
                             const struct position *position, grundy_error *error)
{
    struct long_move move = {game, .text = &answers->text};
    if (!position_best_play(game, position, (struct play_visitor){append_visited, .context = &move},
                            error))
        return false;
    if (move.is_found ? move.lacks_memory : !append_play(move.text, game, NULL))
        return fail_memory(error);
    answers_tally(answers, position->verdict);
    return true;
}

struct move_line {
    const struct game *game;
    char *out, *end;
};

static bool put_visited(void *context, const struct play *play)
{
    struct move_line *line = context;
    line->end = put_play(line->out, line->game, play);
    return false;
}

static char *put_move(char *out, const struct game *game, const struct position *position,
                      grundy_error *error)
{
    struct move_line line = {game, out, NULL};
    if (!position_best_play(game, position, (struct play_visitor){put_visited, .context = &line},
                            error))
        return NULL;
    return line.end ? line.end : put_play(out, game, NULL);
}

char *put_answer(char *out, const struct style *style, const struct game *game,
                 const struct position *position, grundy_error *error)
{
    uint64_t number = position->verdict.value;
    if (style->print == PRINT_MOVE)
        return put_move(out, game, position, error);
    if (style->print == PRINT_OUTCOME || style->print == PRINT_COUNT)
        return put_word(out, style, outcome_of(position->verdict));
    if (style->print == PRINT_MOVE_COUNT && !position_count_plays(game, position, &number, error))
        return NULL;
    bool is_infinite = style->print == PRINT_GRUNDY && position->verdict.is_infinite;
    out = is_infinite ? stpcpy(out, "inf") : put_decimal(out, number);
    *out = '\n';
    return out + 1;
}

bool answer_position(struct answers *answers, const struct style *style, const struct game *game,
                     const struct position *position, grundy_error *error)
{
    if (style->print == PRINT_MOVE && longest_spelling(game, position->count) == ANY_LENGTH)
        return answer_long_move(answers, game, position, error);
    char *out = buffer_reserve(&answers->text, style_max_nbytes(style, game, position->count));
    if (!out)
        return fail_memory(error);
    char *end = put_answer(out, style, game, position, error);
    if (!end)
        return false;
    answers->text.nbytes += (size_t)(end - out);
    answers_tally(answers, position->verdict);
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

size_t spell_totals(char text[TOTALS_MAX_NBYTES], const struct answers *totals, bool with_draws)
{
    size_t nbytes = (size_t)snprintf(
        text, TOTALS_MAX_NBYTES, "queries: %" PRIu64 "\nwins: %" PRIu64 "\nlosses: %" PRIu64 "\n",
        totals->nqueries, totals->nwins, totals->nqueries - totals->nwins - totals->ndraws);
    if (with_draws)
        nbytes += (size_t)snprintf(text + nbytes, TOTALS_MAX_NBYTES - nbytes,
                                   "draws: %" PRIu64 "\n", totals->ndraws);
    return nbytes;
}
