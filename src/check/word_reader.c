#include "check/word_reader.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/decimal.h"
#include "base/file.h"
#include "text/read/signature.h"

enum { READ_NBYTES = 64 << 10 };

static bool same_bytes(const struct word_reader *reader, char a, char b)
{
    return a == b ||
           (!reader->minds_case && (a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

static bool is_drained(const struct word_reader *reader)
{
    return !reader->stream || feof(reader->stream);
}

static void read_signature(struct word_reader *reader)
{
    struct text start = {reader->text.bytes, reader->text.nbytes};
    reader->encoding = signature_kind(start);
    if (!reader->keeps_mark && text_starts_with(start, UTF8_MARK))
        reader->nread = strlen(UTF8_MARK);
}

bool words_open(struct word_reader *reader, struct source source)
{
    reader->stream = source.stream;
    reader->line = 1;
    if (source.stream || source.nbytes == 0)
        return true;
    if (!buffer_append(&reader->text, source.bytes, source.nbytes) ||
        (reader->minds_spaces && !spacing_add_given(&reader->spacing, source.bytes, source.nbytes)))
        return false;
    read_signature(reader);
    return true;
}

static void refill(struct word_reader *reader, size_t nbytes)
{
    struct buffer *text = &reader->text;
    text->nbytes -= reader->nread;
    if (text->nbytes)
        memmove(text->bytes, text->bytes + reader->nread, text->nbytes);
    reader->nread = 0;
    char *end = buffer_reserve(text, nbytes);
    size_t nadded = end ? file_read(reader->stream, end, nbytes) : 0;
    text->nbytes += nadded;
    if (ferror(reader->stream))
        reader->errnum = errno;
    else if (!end || (reader->minds_spaces && !spacing_add_given(&reader->spacing, end, nadded)))
        reader->errnum = ENOMEM;
    if (end && !reader->started)
        read_signature(reader);
    reader->started = true;
}

/* Makes `nbytes` available unless the file ends sooner, and returns how many are. */
static size_t look_ahead(struct word_reader *reader, size_t nbytes)
{
    if (reader->text.nbytes - reader->nread < nbytes && !is_drained(reader) && !reader->errnum)
        refill(reader, nbytes + READ_NBYTES);
    return reader->text.nbytes - reader->nread;
}

static const char *here(const struct word_reader *reader)
{
    return reader->text.bytes + reader->nread;
}

static bool ends_line(const char *at, const char *end)
{
    return *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
}

bool words_skip_space(struct word_reader *reader)
{
    for (size_t nbytes = 0; (nbytes = look_ahead(reader, 2)) > 0; reader->nread++) {
        if (!is_space(*here(reader)))
            return true;
        reader->line += ends_line(here(reader), here(reader) + nbytes);
    }
    return false;
}

int words_peek(struct word_reader *reader)
{
    return look_ahead(reader, 1) ? (unsigned char)*here(reader) : EOF;
}

bool words_go_on(struct word_reader *reader)
{
    return look_ahead(reader, 1) && !is_space(*here(reader));
}

bool words_line_goes_on(struct word_reader *reader)
{
    while (words_peek(reader) == ' ' || words_peek(reader) == '\t')
        reader->nread++;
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
    for (; words_go_on(reader); reader->nread++) {
        char byte = *here(reader);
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
    for (bool more = words_go_on(reader); more; more = (words_peek(reader) & 0xc0) == 0x80) {
        keep_byte(&word, *here(reader));
        reader->nread++;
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
    for (size_t nbytes = 0; !ended && (nbytes = look_ahead(reader, 2)) > 0; reader->nread++) {
        ended = ends_line(here(reader), here(reader) + nbytes);
        squeeze_byte(&word, *here(reader), previous);
        previous = *here(reader);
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
    reader->nread += nbytes;
    reader->matched_nbytes = nbytes;
    return true;
}

bool words_match_part(struct word_reader *reader, const char *text, size_t nbytes)
{
    return look_ahead(reader, nbytes) >= nbytes &&
           !(reader->minds_case ? strncmp : strncasecmp)(here(reader), text, nbytes) &&
           take_match(reader, nbytes);
}

bool words_match_exactly(struct word_reader *reader, const char *text, size_t nbytes)
{
    if (nbytes == 0)
        return true;
    if (look_ahead(reader, nbytes) < nbytes || text[nbytes - 1] != '\n' ||
        memcmp(here(reader), text, nbytes) != 0)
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
    size_t available = look_ahead(reader, 4 * nbytes + READ_NBYTES);
    return (struct text){available ? here(reader) : "", available};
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
            if (*in_word && (at < end ? !is_space(*at) : !is_drained(reader)))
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
        reader->line += ends_line(here(reader) + i, reader->text.bytes + reader->text.nbytes);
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
    bool is_cut = in_word && reader->nread + matched_nbytes < reader->text.nbytes &&
                  !is_space(here(reader)[matched_nbytes]);
    return !is_cut && words_match_on(reader, text, nbytes, &(bool){false});
}
