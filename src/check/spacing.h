/* For --exact-spaces: compares the white space of two texts, whatever their words are. */
#ifndef CHECK_SPACING_H
#define CHECK_SPACING_H

#include "base/buffer.h"

#define WORD_SPACES " \t\n\v\f\r\x1a" /* the last ends a DOS file */

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1a';
}

/* All zeros is the start of both texts. The given one must be kept ahead. */
struct spacing {
    struct buffer given; /* with one letter for each word */
    size_t ncompared;
    bool given_in_word, expected_in_word;
    uint64_t nlines; /* that were the same */
    bool differs;
};

/* False for lack of memory. */
bool spacing_add_given(struct spacing *spacing, const char *bytes, size_t nbytes);
void spacing_add_expected(struct spacing *spacing, const char *bytes, size_t nbytes);

/* After both texts have ended. */
bool spacing_differs(const struct spacing *spacing);

#endif
