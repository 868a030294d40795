/* Reads an answer file word by word, and can look ahead. */
#ifndef CHECK_WORD_READER_H
#define CHECK_WORD_READER_H

#include <stdio.h>

#include "base/buffer.h"

struct word_reader {
    FILE *stream;
    struct buffer text;
    size_t nread;  /* of the text */
    uint64_t line; /* of the next byte */
    bool started;
    int errnum; /* of a failed read */
};

enum { WORD_SHOWN_NBYTES = 80 };

/* Moves to the next word. False at the end. */
bool words_skip_space(struct word_reader *reader);

/* Takes the next word, of which `word` gets up to WORD_SHOWN_NBYTES and a NUL. Returns its length.
 */
size_t words_take(struct word_reader *reader, char *word);

/* Takes the words of `text` if they come next, whatever their case and spacing. */
bool words_match(struct word_reader *reader, const char *text, size_t nbytes);

/* The same for a part of the word that we are at or in. */
bool words_match_part(struct word_reader *reader, const char *text, size_t nbytes);

/* The next byte of the word that we are at or in, or EOF. `take` moves past it. */
int words_next_byte(struct word_reader *reader, bool take);

#endif
