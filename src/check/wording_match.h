/* Compares someone's answers with a text that a problem file spells out. */
#ifndef CHECK_WORDING_MATCH_H
#define CHECK_WORDING_MATCH_H

#include "check/word_reader.h"
#include "output/sink.h"

struct wording_match {
    bool is_right, is_malformed;
    uint64_t line;
    struct word found; /* if it is not right */
};

/* Takes the text, or what stands in its place. */
bool wording_match(struct word_reader *reader, const struct wording *wording, bool *in_word,
                   struct buffer *scratch, struct wording_match *match, grundy_error *error);

#endif
