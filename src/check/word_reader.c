#include "check/word_reader.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/arithmetic.h"
#include "text/characters.h"
#include "text/stream.h"

enum { READ_NBYTES = 64 << 10 };

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r') || c == END_OF_FILE_MARK;
}

static char lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static void refill(struct word_reader *reader, size_t nbytes)
{
    struct buffer *text = &reader->text;
    text->nbytes -= reader->nread;
    if (text->nbytes)
        memmove(text->bytes, text->bytes + reader->nread, text->nbytes);
    reader->nread = 0;
    char *end = buffer_reserve(text, nbytes);
    if (end)
        text->nbytes += stream_read(reader->stream, end, nbytes);
    if (!end || ferror(reader->stream))
        reader->errnum = end ? errno : ENOMEM;
    if (end && !reader->started && text->nbytes >= 3 && !memcmp(text->bytes, "\xef\xbb\xbf", 3))
        reader->nread = 3;
    reader->started = true;
}

/* Makes `nbytes` available unless the file ends sooner, and returns how many are. */
static size_t look_ahead(struct word_reader *reader, size_t nbytes)
{
    if (reader->text.nbytes - reader->nread < nbytes && !feof(reader->stream) && !reader->errnum)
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

int words_next_byte(struct word_reader *reader, bool take)
{
    if (look_ahead(reader, 1) == 0 || is_space(*here(reader)))
        return EOF;
    int byte = (unsigned char)*here(reader);
    reader->nread += take;
    return byte;
}

size_t words_take(struct word_reader *reader, char *word)
{
    size_t length = 0;
    words_skip_space(reader);
    for (int byte = 0; (byte = words_next_byte(reader, true)) != EOF; length++)
        if (length < WORD_SHOWN_NBYTES)
            word[length] = (char)byte;
    word[smaller(length, WORD_SHOWN_NBYTES)] = 0;
    return length;
}

bool words_match_part(struct word_reader *reader, const char *text, size_t nbytes)
{
    bool matches = look_ahead(reader, nbytes) >= nbytes && !strncasecmp(here(reader), text, nbytes);
    reader->nread += matches ? nbytes : 0;
    return matches;
}

static bool match_exactly(struct word_reader *reader, const char *text, size_t nbytes,
                          size_t available)
{
    if (available < nbytes || text[nbytes - 1] != '\n' || memcmp(here(reader), text, nbytes) != 0)
        return false;
    uint64_t nlines = 0;
    for (size_t i = 0; i < nbytes; i++)
        nlines += text[i] == '\n';
    reader->line += nlines;
    reader->nread += nbytes;
    return true;
}

bool words_match(struct word_reader *reader, const char *text, size_t nbytes)
{
    if (nbytes == 0 || !words_skip_space(reader))
        return nbytes == 0;
    size_t available = look_ahead(reader, 4 * nbytes + READ_NBYTES);
    if (match_exactly(reader, text, nbytes, available))
        return true;

    const char *at = here(reader);
    const char *end = at + available;
    uint64_t line = reader->line;
    for (size_t i = 0; i < nbytes; i++) {
        if (is_space(text[i]))
            continue;
        if (i > 0 && is_space(text[i - 1]))
            for (; at < end && is_space(*at); at++)
                line += ends_line(at, end);
        if (at == end || lower(*at++) != lower(text[i]))
            return false;
        bool word_ends = i + 1 == nbytes || is_space(text[i + 1]);
        if (word_ends && (at < end ? !is_space(*at) : !feof(reader->stream)))
            return false;
    }
    reader->line = line;
    reader->nread = (size_t)(at - reader->text.bytes);
    return true;
}
