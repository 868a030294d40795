#include "check/word_reader.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/strings/decimal.h"
#include "text/read/signature.h"

enum { REACH_NBYTES = 64 << 10 }; /* of white space that a match can pass */

static bool same_bytes(const struct word_reader *reader, char a, char b)
{
    return a == b ||
           (!reader->minds_case && (a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

/* What stands for a byte: itself, a letter for a word's first, and 0 for the word's others. */
static char mark_of(char byte, bool *in_word)
{
    bool goes_on = *in_word;
    *in_word = !is_space(byte);
    return (char)(!*in_word ? byte : goes_on ? 0 : 'w');
}

static bool spacing_add_given(struct spacing *spacing, const char *bytes, size_t nbytes)
{
    struct buffer *given = &spacing->given;
    if (spacing->differs)
        return true;
    if (!buffer_reserve(given, nbytes))
        return false;
    given->nbytes -= spacing->ncompared;
    memmove(given->bytes, given->bytes + spacing->ncompared, given->nbytes);
    spacing->ncompared = 0;
    for (size_t i = 0; i < nbytes; i++) {
        given->bytes[given->nbytes] = mark_of(bytes[i], &spacing->given_in_word);
        given->nbytes += given->bytes[given->nbytes] != 0;
    }
    return true;
}

static void spacing_add_expected(struct spacing *spacing, const char *bytes, size_t nbytes)
{
    for (size_t i = 0; i < nbytes && !spacing->differs; i++) {
        char mark = mark_of(bytes[i], &spacing->expected_in_word);
        spacing->differs = mark && (spacing->ncompared == spacing->given.nbytes ||
                                    spacing->given.bytes[spacing->ncompared++] != mark);
        spacing->nlines += mark == '\n' && !spacing->differs;
    }
}

static void read_on(struct word_reader *reader, size_t nbytes)
{
    struct buffered *input = &reader->input;
    const bool is_start = input->end_offset == 0;
    const size_t nkept = buffered_nbytes(input);
    buffered_read_on(input, nbytes);
    const struct text unread = {input->at, buffered_nbytes(input)};
    if (reader->minds_spaces &&
        !spacing_add_given(&reader->spacing, unread.bytes + nkept, unread.nbytes - nkept)) {
        input->errnum = ENOMEM;
        input->is_drained = true;
    }
    if (!is_start)
        return;
    reader->encoding = signature_kind(unread);
    if (!reader->keeps_mark && text_starts_with(unread, UTF8_MARK))
        input->at += strlen(UTF8_MARK);
}

/* As buffered_show. */
static inline size_t look_ahead(struct word_reader *reader, size_t nbytes)
{
    if (buffered_nbytes(&reader->input) < nbytes && !reader->input.is_drained)
        read_on(reader, nbytes + REACH_NBYTES);
    return buffered_nbytes(&reader->input);
}

void words_open(struct word_reader *reader, struct source source)
{
    reader->input = buffered_of(source);
    reader->line = 1;
    if (!source.stream)
        read_on(reader, source.nbytes + 1);
}

bool words_close(struct word_reader *reader)
{
    struct spacing *spacing = &reader->spacing;
    bool is_same = !spacing->differs && spacing->ncompared == spacing->given.nbytes;
    buffer_free(&spacing->given);
    buffer_free(&reader->input.store);
    return is_same;
}

static bool ends_line(const char *at, const char *end)
{
    return *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
}

bool words_skip_space(struct word_reader *reader)
{
    for (; look_ahead(reader, 2) > 0; reader->input.at++) {
        if (!is_space(*reader->input.at))
            return true;
        reader->line += ends_line(reader->input.at, reader->input.end);
    }
    return false;
}

int words_peek(struct word_reader *reader)
{
    return look_ahead(reader, 1) ? (unsigned char)*reader->input.at : EOF;
}

bool words_go_on(struct word_reader *reader)
{
    return look_ahead(reader, 1) && !is_space(*reader->input.at);
}

bool words_line_goes_on(struct word_reader *reader)
{
    while (words_peek(reader) == ' ' || words_peek(reader) == '\t')
        reader->input.at++;
    return words_go_on(reader);
}

static void keep_byte(struct word *word, char byte)
{
    if (word->nbytes < sizeof word->bytes)
        word->bytes[word->nbytes++] = byte;
}

static void add_digit(struct word *word, char digit)
{
    word->overlong |= __builtin_mul_overflow(word->magnitude, 10, &word->magnitude) ||
                      __builtin_add_overflow(word->magnitude, digit - '0', &word->magnitude);
    if (word->overlong)
        word->magnitude = UINT64_MAX;
}

struct word words_take(struct word_reader *reader)
{
    words_skip_space(reader);
    struct word word = {.negative = words_peek(reader) == '-'};
    for (; words_go_on(reader); reader->input.at++) {
        char byte = *reader->input.at;
        word.is_integer = is_digit(byte) && (word.is_integer || word.nbytes == word.negative);
        if (word.is_integer)
            add_digit(&word, byte);
        keep_byte(&word, byte);
    }
    return word;
}

struct word words_take_character(struct word_reader *reader)
{
    struct word word = {0};
    for (bool more = words_go_on(reader); more; more = continues_character(words_peek(reader))) {
        keep_byte(&word, *reader->input.at);
        reader->input.at++;
    }
    return word;
}

static void squeeze_byte(struct word *word, char byte, char previous)
{
    if (is_space(byte))
        return;
    if (is_space(previous) && word->nbytes > 0)
        keep_byte(word, ' ');
    keep_byte(word, byte);
}

struct word words_take_line(struct word_reader *reader)
{
    struct word word = {0};
    char previous = ' ';
    bool ended = false;
    for (; !ended && look_ahead(reader, 2) > 0; reader->input.at++) {
        ended = ends_line(reader->input.at, reader->input.end);
        squeeze_byte(&word, *reader->input.at, previous);
        previous = *reader->input.at;
    }
    reader->line += ended;
    return word;
}

struct word words_squeeze(const char *text)
{
    struct word word = {0};
    for (char previous = ' '; *text; previous = *text++)
        squeeze_byte(&word, *text, previous);
    return word;
}

static bool take_match(struct word_reader *reader, size_t nbytes)
{
    reader->input.at += nbytes;
    reader->matched_nbytes = nbytes;
    return true;
}

bool words_match_part(struct word_reader *reader, const char *text, size_t nbytes)
{
    return look_ahead(reader, nbytes) >= nbytes &&
           !(reader->minds_case ? strncmp : strncasecmp)(reader->input.at, text, nbytes) &&
           take_match(reader, nbytes);
}

bool words_match_exactly(struct word_reader *reader, const char *text, size_t nbytes)
{
    if (nbytes == 0)
        return true;
    if (look_ahead(reader, nbytes) < nbytes || text[nbytes - 1] != '\n' ||
        memcmp(reader->input.at, text, nbytes) != 0)
        return false;
    uint64_t nlines = 0;
    for (size_t i = 0; i < nbytes; i++)
        nlines += text[i] == '\n';
    reader->line += nlines;
    return take_match(reader, nbytes);
}

static bool is_rest_of_line_blank(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at == end || is_space(*at);
}

struct text words_ahead(struct word_reader *reader, size_t nbytes)
{
    size_t available = look_ahead(reader, 4 * nbytes + REACH_NBYTES);
    return (struct text){reader->input.at, available};
}

void words_expect_spacing(struct word_reader *reader, const char *text, size_t nbytes)
{
    if (reader->minds_spaces) {
        look_ahead(reader, nbytes);
        spacing_add_expected(&reader->spacing, text, nbytes);
    }
}

static enum fit fit_text(struct word_reader *reader, const char *text, size_t nbytes, bool *in_word,
                         size_t *matched_nbytes)
{
    if (!*in_word)
        words_skip_space(reader);
    const struct text ahead = words_ahead(reader, nbytes);
    const char *at = ahead.bytes;
    const char *const start = at;
    const char *const end = at + ahead.nbytes;
    bool breaks_line = false;
    bool may_break = true;
    for (size_t i = 0; i < nbytes; i++) {
        if (is_space(text[i])) {
            if (*in_word && (at < end ? !is_space(*at) : !reader->input.is_drained))
                return FIT_NONE;
            may_break |= text[i] == '\n';
            *in_word = false;
            continue;
        }
        for (; !*in_word && at < end && is_space(*at); at++)
            breaks_line |= !may_break && ends_line(at, end);
        may_break = false;
        if (at == end)
            return *in_word ? FIT_NONE : FIT_CUT_SHORT;
        if (!same_bytes(reader, *at++, text[i]))
            return FIT_NONE;
        *in_word = true;
    }
    *matched_nbytes = (size_t)(at - start);
    return !is_rest_of_line_blank(at, end) ? FIT_WORDS : breaks_line ? FIT_TO_LINE_END : FIT_LINES;
}

enum fit words_fit(struct word_reader *reader, const char *text, size_t nbytes, bool in_word)
{
    return fit_text(reader, text, nbytes, &in_word, &(size_t){0});
}

bool words_match_on(struct word_reader *reader, const char *text, size_t nbytes, bool *in_word)
{
    size_t matched_nbytes = 0;
    bool ends_in_word = *in_word;
    if (fit_text(reader, text, nbytes, &ends_in_word, &matched_nbytes) < FIT_WORDS)
        return false;
    for (size_t i = 0; i < matched_nbytes; i++)
        reader->line += ends_line(reader->input.at + i, reader->input.end);
    *in_word = ends_in_word;
    return take_match(reader, matched_nbytes);
}

bool words_match(struct word_reader *reader, const char *text, size_t nbytes)
{
    if (nbytes == 0 || !words_skip_space(reader))
        return nbytes == 0;
    if (words_match_exactly(reader, text, nbytes))
        return true;
    bool in_word = false;
    size_t matched_nbytes = 0;
    if (fit_text(reader, text, nbytes, &in_word, &matched_nbytes) < FIT_WORDS)
        return false;
    bool is_cut = in_word && matched_nbytes < buffered_nbytes(&reader->input) &&
                  !is_space(reader->input.at[matched_nbytes]);
    return !is_cut && words_match_on(reader, text, nbytes, &(bool){false});
}
