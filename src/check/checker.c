#include "check/checker.h"

#include <inttypes.h>

#include "base/arithmetic.h"
#include "base/decimal.h"
#include "text/characters.h"

static bool agrees(void *context, const char *text, size_t nbytes, uint64_t nqueries)
{
    struct checker *checker = context;
    bool same = words_match(&checker->words, text, nbytes);
    checker->nqueries += same ? nqueries : 0;
    return same;
}

static void note_mistake(struct checker *checker, const struct mistake *mistake, uint64_t *count)
{
    if (checker->nwrong + checker->nextra == 0)
        checker->first = *mistake;
    ++*count;
}

/* Adds the next word to what the mistake has found, and returns it. */
static const char *take_word(struct checker *checker, struct mistake *mistake)
{
    char *word = mistake->found + strlen(mistake->found);
    if (word > mistake->found && words_skip_space(&checker->words))
        *word++ = ' ';
    size_t length = words_take(&checker->words, word);
    /* The dots also keep the start of a long word from passing for a number. */
    if (length > WORD_SHOWN_NBYTES)
        memset(word + WORD_SHOWN_NBYTES - 3, '.', 3);
    for (size_t i = 0; i < smaller(length, WORD_SHOWN_NBYTES); i++)
        checker->not_text |= !is_text((unsigned char)word[i]);
    return word;
}

/* Takes all of a move's words even if one is wrong, so that the next answer is read in step. */
static bool take_move(struct checker *checker, const struct game *game,
                      const struct position *position, struct mistake *mistake)
{
    struct spelling given = {.count = game->move_length};
    bool parsed = true;
    for (unsigned i = 0; i < given.count; i++) {
        const char *word = take_word(checker, mistake);
        if (i == 0 && !strcmp(word, "-"))
            return false;
        given.negative[i] = *word == '-';
        if (decimal_parse(word + given.negative[i], &given.magnitudes[i]))
            continue;
        given.overlong |= 1U << i;
        parsed &= is_digit(*word) && !word[strspn(word, "0123456789.")];
    }
    enum reading reading = parsed ? position_wins_by(game, position, &given) : READING_NO_PLAY;
    checker->part_too_large |= reading == READING_UNDECIDED;
    return reading == READING_PLAY;
}

static void take_letter(struct checker *checker, struct mistake *mistake)
{
    int byte = words_next_byte(&checker->words, true);
    mistake->found[0] = (char)(byte == EOF ? 0 : byte);
    mistake->found[1] = 0;
    checker->not_text |= byte != EOF && !is_text((uint32_t)byte);
}

/* Takes the answer that differs from ours. True if it is right all the same. */
static bool take_other(struct checker *checker, const struct style *style, const struct game *game,
                       const struct position *position, struct mistake *mistake)
{
    if (style->print == PRINT_MOVE)
        return take_move(checker, game, position, mistake);
    uint64_t value = 0;
    if (style->print == PRINT_GRUNDY)
        return decimal_parse(take_word(checker, mistake), &value) &&
               value == position->verdict.value;

    /* The other outcome's text may be several words, and must be passed whole. */
    const char *other = style->words[!position->verdict.wins];
    size_t nbytes = strcspn(other, "\n");
    if ((checker->in_letters ? words_match_part : words_match)(&checker->words, other, nbytes))
        snprintf(mistake->found, sizeof mistake->found, "%.*s", (int)nbytes, other);
    else if (checker->in_letters)
        take_letter(checker, mistake);
    else
        take_word(checker, mistake);
    return false;
}

static bool check_readable(const struct checker *checker, grundy_error *error)
{
    if (checker->words.errnum)
        return fail_system(error, checker->words.errnum, "read", checker->name);
    if (checker->part_too_large)
        return fail(
            error, GRUNDY_OUT_OF_REACH,
            "%.400s, line %" PRIu64
            ": a part of 2^61 or more cannot be judged; lower it by a multiple of the period",
            checker->name, checker->words.line);
    if (checker->not_text)
        return fail(
            error, GRUNDY_BAD_INPUT,
            "%.400s has bytes that are not text; answers must be uncompressed ASCII or UTF-8",
            checker->name);
    return true;
}

static bool compare(void *context, const struct style *style, const struct game *game,
                    const struct position *position, uint64_t line, grundy_error *error)
{
    struct checker *checker = context;
    struct mistake mistake;
    mistake.query = ++checker->nqueries;
    mistake.input_line = line;
    mistake.found[0] = 0;
    size_t nbytes =
        (size_t)(put_answer(mistake.expected, style, game, position) - mistake.expected);
    if (nbytes == 0)
        return true;
    if (!checker->in_letters)
        words_skip_space(&checker->words);
    mistake.answer_line = checker->words.line;
    checker->in_letters = mistake.expected[nbytes - 1] != '\n';
    if ((checker->in_letters ? words_match_part : words_match)(&checker->words, mistake.expected,
                                                               nbytes) ||
        take_other(checker, style, game, position, &mistake))
        return true;
    mistake.expected[nbytes - !checker->in_letters] = 0;
    note_mistake(checker, &mistake, &checker->nwrong);
    return check_readable(checker, error);
}

static void take_extra(struct checker *checker)
{
    struct mistake mistake = {.answer_line = checker->words.line};
    take_word(checker, &mistake);
    note_mistake(checker, &mistake, &checker->nextra);
}

static void end_line(void *context)
{
    struct checker *checker = context;
    if (checker->in_letters && words_next_byte(&checker->words, false) != EOF)
        take_extra(checker);
    checker->in_letters = false;
}

void checker_compare_totals(struct checker *checker, const grundy_record *record)
{
    char totals[TOTALS_MAX_NBYTES];
    spell_totals(totals, record);
    for (const char *text = totals; *text;) {
        size_t length = strcspn(text, " \n");
        words_skip_space(&checker->words);
        struct mistake mistake = {.answer_line = checker->words.line};
        snprintf(mistake.expected, sizeof mistake.expected, "%.*s", (int)length, text);
        if (!words_match(&checker->words, text, length)) {
            take_word(checker, &mistake);
            note_mistake(checker, &mistake, &checker->nwrong);
        }
        text += length + 1;
    }
}

void checker_open(struct checker *checker, const char *name, FILE *answers, struct sink *sink)
{
    static const struct comparer comparer = {agrees, compare, end_line};
    *checker = (struct checker){.name = name, .words = {.stream = answers, .line = 1}};
    *sink = (struct sink){.comparer = &comparer, .context = checker};
}

bool checker_close(struct checker *checker, bool succeeded, grundy_error *error)
{
    while (succeeded && !checker->not_text && words_skip_space(&checker->words))
        take_extra(checker);
    buffer_free(&checker->words.text);
    return check_readable(checker, error) && succeeded;
}
