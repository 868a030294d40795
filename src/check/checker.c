#include "check/checker.h"

#include <inttypes.h>
#include <strings.h>

#include "base/arithmetic.h"
#include "check/wording_match.h"

_Static_assert((int)WORD_MAX_NBYTES <= QUOTED_MAX_NBYTES,
               "a struct word must hold either of --words");

static bool same_words(struct word a, struct word b, bool minds_case)
{
    return a.nbytes == b.nbytes &&
           !(minds_case ? strncmp : strncasecmp)(a.bytes, b.bytes, a.nbytes);
}

static size_t count_words(const struct settings *settings)
{
    return !*settings->words[OUTCOME_LOSS]                     ? 0
           : settings->draws || *settings->words[OUTCOME_DRAW] ? 3
                                                               : 2;
}

/* The pairs of words are each one with the next, round the circle. */
static struct word word_at(const struct settings *settings, size_t index)
{
    const char *word = settings->words[index % count_words(settings)];
    return words_squeeze(*word ? word : "D");
}

bool checker_can_tell_words(const struct settings *settings, grundy_error *error)
{
    for (size_t i = 0; i < count_words(settings); i++)
        if (same_words(word_at(settings, i), word_at(settings, i + 1), settings->exact))
            return fail(error, GRUNDY_BAD_ARGUMENT,
                        "check ignores case and spacing, so it cannot tell these --words apart; "
                        "choose others");
    return true;
}

/*
 * Two texts that run together can be parted in only one way, unless they read the same in either
 * order: as "ha" and "ha ha" do, or any text and a blank one.
 */
static bool need_lines(const struct settings *settings)
{
    for (size_t i = 0; settings->print == PRINT_OUTCOME && i < count_words(settings); i++) {
        struct word one = word_at(settings, i);
        struct word other = word_at(settings, i + 1);
        char orders[2][2 * sizeof one.bytes];
        snprintf(orders[0], sizeof *orders, "%s %s", one.bytes, other.bytes);
        snprintf(orders[1], sizeof *orders, "%s %s", other.bytes, one.bytes);
        if (!one.nbytes || !strcasecmp(orders[0], orders[1]))
            return true;
    }
    return false;
}

static bool agrees(void *context, const char *text, size_t nbytes, uint64_t nqueries)
{
    struct checker *checker = context;
    bool is_whole = !checker->in_letters && (nbytes == 0 || text[nbytes - 1] == '\n');
    bool same = is_whole && (checker->by_line ? words_match_exactly : words_match)(&checker->words,
                                                                                   text, nbytes);
    checker->nqueries += same ? nqueries : 0;
    words_expect_spacing(&checker->words, text, same ? nbytes : 0);
    return same;
}

static void note_mistake(struct checker *checker, const struct mistake *mistake, uint64_t *count)
{
    if (checker->nwrong + checker->nextra == 0)
        checker->first = *mistake;
    ++*count;
}

static void add_found(struct mistake *mistake, const char *bytes, size_t nbytes)
{
    struct quotation quotation;
    size_t used = strlen(mistake->found);
    if (nbytes > 0)
        snprintf(mistake->found + used, sizeof mistake->found - used, "%s%s", used ? " " : "",
                 quote_text(&quotation, bytes, nbytes));
}

static struct word take_word(struct checker *checker, struct mistake *mistake)
{
    struct word word = words_take(&checker->words);
    add_found(mistake, word.bytes, word.nbytes);
    return word;
}

/* Takes all of a move's words even if one is wrong, so that the next answer is read in step. */
static bool take_move(struct checker *checker, const struct game *game,
                      const struct position *position, struct mistake *mistake)
{
    struct spelling given = {.count = game->move_length};
    bool parsed = true;
    for (unsigned i = 0; i < given.count; i++) {
        struct word word = take_word(checker, mistake);
        if (i == 0 && word.negative && word.nbytes == 1)
            return false;
        given.negative[i] = word.negative;
        given.magnitudes[i] = word.magnitude;
        given.overlong |= (unsigned)word.overlong << i;
        parsed &= word.is_integer;
    }
    mistake->is_malformed = !parsed;
    struct play play;
    enum reading reading =
        parsed ? position_wins_by(game, position, &given, &play) : READING_NO_PLAY;
    checker->part_too_large |= reading == READING_UNDECIDED;
    return reading == READING_PLAY;
}

static bool is_long_move_a_win(struct checker *checker, const struct game *game,
                               const struct position *position)
{
    struct buffer *given = &checker->long_move;
    struct play play;
    return given->nbytes > 0 &&
           game->class->notation->names_win(game, position, buffer_numbers(given),
                                            buffer_count(given), &play);
}

/* Long moves differ in length, so each has a line. */
static bool take_long_move(struct checker *checker, const struct game *game,
                           const struct position *position, struct mistake *mistake)
{
    const struct notation *notation = game->class->notation;
    struct buffer *given = &checker->long_move;
    bool parsed = position->verdict.wins;
    given->nbytes = 0;
    do {
        struct word word = take_word(checker, mistake);
        words_expect_spacing(&checker->words, words_line_goes_on(&checker->words) ? "0 " : "0\n",
                             2);
        if (word.negative && word.nbytes == 1 && given->nbytes == 0)
            return *checker->truth.text.bytes == '-' && checker->truth.text.nbytes == 2;
        mistake->is_malformed |= !word.is_integer;
        parsed = parsed && word.is_integer && word.magnitude <= INT64_MAX &&
                 buffer_count(given) < notation->max_length(game, position->count) &&
                 buffer_push(given, word.negative ? -word.magnitude : word.magnitude);
    } while (words_line_goes_on(&checker->words));
    given->nbytes = parsed ? given->nbytes : 0;
    return is_long_move_a_win(checker, game, position);
}

static bool take_value(struct checker *checker, const char *truth, struct mistake *mistake)
{
    uint64_t value = 0;
    struct word word = take_word(checker, mistake);
    mistake->is_malformed =
        !word.is_integer && !(word.nbytes == 3 && !memcmp(word.bytes, "inf", 3));
    return decimal_take(&truth, &value) && word.is_integer && !word.negative && !word.overlong &&
           word.magnitude == value;
}

static bool match(struct checker *checker, const char *text, size_t nbytes)
{
    return (checker->in_letters ? words_match_part : words_match)(&checker->words, text, nbytes);
}

/* The other outcome's text may be several words, and must be passed whole. */
static void take_wrong_outcome(struct checker *checker, const struct style *style,
                               struct mistake *mistake)
{
    bool minds_case = checker->words.minds_case;
    checker->words.minds_case = false;
    mistake->is_malformed = true;
    for (enum outcome other = 0; other < NOUTCOMES && mistake->is_malformed; other++)
        mistake->is_malformed =
            !match(checker, style->words[other], strcspn(style->words[other], "\n"));
    checker->words.minds_case = minds_case;
    if (!mistake->is_malformed) {
        add_found(mistake, words_matched(&checker->words), checker->words.matched_nbytes);
        return;
    }
    struct word word = (checker->in_letters ? words_take_character : words_take)(&checker->words);
    add_found(mistake, word.bytes, word.nbytes);
}

/* Such a move may be the start of another, so only its whole line can match. */
static bool has_long_moves(const struct style *style, const struct game *game)
{
    return style->print == PRINT_MOVE && game->class->notation->names_win;
}

/* Takes the answer that differs from ours. True if it is right all the same. */
static bool take_other(struct checker *checker, const struct style *style, const struct game *game,
                       const struct position *position, struct mistake *mistake)
{
    if (style->print == PRINT_MOVE)
        return (has_long_moves(style, game) ? take_long_move : take_move)(checker, game, position,
                                                                          mistake);
    if (style->print != PRINT_OUTCOME)
        return take_value(checker, checker->truth.text.bytes, mistake);
    take_wrong_outcome(checker, style, mistake);
    return false;
}

/* True if the line has just these words. */
static bool take_line(struct checker *checker, const char *expected, struct mistake *mistake)
{
    bool exists = words_peek(&checker->words) != EOF;
    struct word line = words_take_line(&checker->words);
    add_found(mistake, line.bytes, line.nbytes);
    mistake->is_blank_line = exists && line.nbytes == 0;
    return same_words(line, words_squeeze(expected), checker->words.minds_case);
}

/* A signature matters only after a mistake, since --words may look like one. */
static bool check_readable(const struct checker *checker, grundy_error *error)
{
    if (checker->words.input.errnum)
        return fail_system(error, checker->words.input.errnum, "read", checker->name);
    if (checker->part_too_large)
        return fail(
            error, GRUNDY_OUT_OF_REACH,
            "%.400s, line %" PRIu64
            ": a part of 2^61 or more cannot be judged; lower it by a multiple of the period",
            checker->name, checker->words.line);
    if (checker->words.encoding && checker->nwrong + checker->nextra > 0)
        return fail(error, GRUNDY_BAD_INPUT,
                    "%.400s is %s; answers must be uncompressed ASCII or UTF-8", checker->name,
                    checker->words.encoding);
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
    mistake.is_blank_line = mistake.is_malformed = false;
    answers_clear(&checker->truth);
    if (!answer_position(&checker->truth, style, game, position, error))
        return error_place(error, (struct place){line, 1});
    char *start = checker->truth.text.bytes;
    char *text = start;
    char *end = text + checker->truth.text.nbytes;
    if (end == text)
        return true;
    *end = 0;
    if (!has_long_moves(style, game))
        words_expect_spacing(&checker->words, text, (size_t)(end - text));
    if (!checker->in_letters && !checker->by_line) {
        words_skip_space(&checker->words);
        text += strspn(text, WORD_SPACES);
    }
    mistake.answer_line = checker->words.line;
    checker->in_letters = end[-1] != '\n';
    if (checker->by_line && !checker->in_letters
            ? take_line(checker, text, &mistake)
            : (!has_long_moves(style, game) && match(checker, text, (size_t)(end - text))) ||
                  take_other(checker, style, game, position, &mistake))
        return true;
    /* Answers are compared in the input's order, and so may start a search. */
    if (has_long_moves(style, game) && checker->long_move.nbytes &&
        !position_has_all_plays(game, position)) {
        if (!position_reach_plays((struct game *)game, position, error))
            return error_place(error, (struct place){line, 1});
        if (is_long_move_a_win(checker, game, position))
            return true;
    }
    end[checker->in_letters ? 0 : -1] = 0;
    struct quotation quotation;
    snprintf(mistake.expected, sizeof mistake.expected, "%.*s%s", EXPECTED_MAX_NBYTES,
             style->print == PRINT_OUTCOME ? quote_text(&quotation, start, strlen(start)) : start,
             strlen(start) > EXPECTED_MAX_NBYTES ? "..." : "");
    note_mistake(checker, &mistake, &checker->nwrong);
    return check_readable(checker, error);
}

static void take_extra(struct checker *checker)
{
    struct mistake mistake = {.answer_line = checker->words.line, .is_malformed = true};
    take_word(checker, &mistake);
    note_mistake(checker, &mistake, &checker->nextra);
}

static void end_line(void *context)
{
    struct checker *checker = context;
    struct mistake mistake = {.answer_line = checker->words.line};
    words_expect_spacing(&checker->words, "\n", 1);
    if (checker->by_line && !take_line(checker, "", &mistake))
        note_mistake(checker, &mistake, &checker->nextra);
    else if (!checker->by_line && checker->in_letters && words_go_on(&checker->words))
        take_extra(checker);
    checker->in_letters = false;
}

void checker_compare_totals(struct checker *checker, const struct answers *totals, bool with_draws)
{
    char truth[TOTALS_MAX_NBYTES];
    spell_totals(truth, totals, with_draws);
    words_expect_spacing(&checker->words, truth, strlen(truth));
    for (const char *text = truth; *text;) {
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

static bool compare_wording(void *context, const struct wording *wording, grundy_error *error)
{
    struct checker *checker = context;
    struct wording_match match;
    checker->nqueries += wording->verdict != NULL;
    if (!wording_match(&checker->words, wording, &checker->in_letters, &checker->truth.text, &match,
                       error))
        return false;
    if (match.is_right)
        return true;
    struct mistake mistake = {wording->verdict ? checker->nqueries : 0, wording->line, match.line,
                              .is_malformed = match.is_malformed};
    struct quotation quotation;
    size_t nbytes = wording->nbytes - (wording->text[wording->nbytes - 1] == '\n');
    snprintf(mistake.expected, sizeof mistake.expected, "%s",
             quote_text(&quotation, wording->text, nbytes));
    add_found(&mistake, match.found.bytes, match.found.nbytes);
    note_mistake(checker, &mistake, wording->verdict ? &checker->nwrong : &checker->nextra);
    return check_readable(checker, error);
}

bool checker_open(struct checker *checker, struct source answers, const struct settings *settings,
                  struct sink *sink, grundy_error *error)
{
    static const struct comparer comparer = {agrees, compare, end_line, compare_wording};
    *checker = (struct checker){
        .name = answers.name,
        .words = {.minds_case = settings->exact, .minds_spaces = settings->exact_spaces},
        .by_line = need_lines(settings)};
    for (size_t i = 0; i < COUNT_OF(settings->words); i++)
        checker->words.keeps_mark |= !strncmp(settings->words[i], UTF8_MARK, strlen(UTF8_MARK));
    *sink = (struct sink){.comparer = &comparer, .context = checker};
    words_open(&checker->words, answers);
    return !checker->words.input.errnum || fail_memory(error);
}

bool checker_close(struct checker *checker, bool succeeded, grundy_error *error)
{
    while (succeeded && check_readable(checker, error) && words_skip_space(&checker->words))
        take_extra(checker);
    checker->is_spaced_wrongly = !words_close(&checker->words);
    buffer_free(&checker->truth.text);
    buffer_free(&checker->long_move);
    return check_readable(checker, error) && succeeded;
}
