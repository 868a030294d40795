/* Reads an answer file word by word, and can look ahead. */
#ifndef CHECK_WORD_READER_H
#define CHECK_WORD_READER_H

#include "base/strings/quote.h"
#include "text/read/buffered.h"

#define WORD_SPACES " \t\n\v\f\r\x1a" /* the last ends a DOS file */

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1a';
}

/* For --exact-spaces: compares the white space of two texts, whatever their words are. The given
 * one must be kept ahead. */
struct spacing {
    struct buffer given; /* with one letter for each word */
    size_t ncompared;
    bool given_in_word, expected_in_word;
    uint64_t nlines; /* that were the same */
    bool differs;
};

struct word_reader {
    struct buffered input;
    bool minds_case, minds_spaces;
    struct spacing spacing;
    uint64_t line;         /* of the next byte */
    size_t matched_nbytes; /* the last match took these, just before what is unread */
    bool keeps_mark;       /* a byte-order mark at the start is part of an answer */
    const char *encoding;  /* what the first bytes say that the file is, unless it is plain */
};

/* Any bytes at all. It keeps enough of them for a quotation to see that it must cut. */
struct word {
    char bytes[QUOTED_MAX_NBYTES + 4];
    size_t nbytes;
    bool negative, is_integer, overlong;
    uint64_t magnitude; /* of an integer; UINT64_MAX if it is overlong */
};

/* For a reader that is all zeros but for its wishes. Failures are left in `input.errnum`. */
void words_open(struct word_reader *reader, struct source source);

/* False if --exact-spaces finds a difference. */
bool words_close(struct word_reader *reader);

/* Moves to the next word. False at the end. */
bool words_skip_space(struct word_reader *reader);

/* These take the next word; the next character of the word that we are in; and the rest of the
 * line, with single blanks between its words. */
struct word words_take(struct word_reader *reader);
struct word words_take_character(struct word_reader *reader);
struct word words_take_line(struct word_reader *reader);

/* The text as words_take_line would give it. */
struct word words_squeeze(const char *text);

/* Takes the words of `text` if they come next, whatever their case and spacing. */
bool words_match(struct word_reader *reader, const char *text, size_t nbytes);

/* The same for a part of the word that we are at or in. */
bool words_match_part(struct word_reader *reader, const char *text, size_t nbytes);

/* The same for any text. *in_word: the last text ended inside a word, and then: this one does. */
bool words_match_on(struct word_reader *reader, const char *text, size_t nbytes, bool *in_word);

/* What words_match_on would do, without taking anything. */
enum fit {
    FIT_NONE,
    FIT_CUT_SHORT,
    FIT_WORDS,
    FIT_TO_LINE_END, /* it also ends where a line does */
    FIT_LINES        /* and no line ends where the text has a blank */
};
enum fit words_fit(struct word_reader *reader, const char *text, size_t nbytes, bool in_word);

/* What comes next, as far as a text of `nbytes` could reach. Valid until something is taken. */
struct text words_ahead(struct word_reader *reader, size_t nbytes);

/* Says how what was just taken should have been spaced. */
void words_expect_spacing(struct word_reader *reader, const char *text, size_t nbytes);

/* Takes whole lines if they come next, byte for byte. */
bool words_match_exactly(struct word_reader *reader, const char *text, size_t nbytes);

/* What the last match took, as it was written. Valid until the reader is used again. */
static inline const char *words_matched(const struct word_reader *reader)
{
    return reader->input.at - reader->matched_nbytes;
}

/* The next byte, or EOF. */
int words_peek(struct word_reader *reader);

/* Is the next byte part of a word? */
bool words_go_on(struct word_reader *reader);

/* Has this line another word? */
bool words_line_goes_on(struct word_reader *reader);

#endif
