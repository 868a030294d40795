/* What answering and validating share in reading a word. */
#ifndef PROBLEM_WORDS_H
#define PROBLEM_WORDS_H

#include "problem/run.h"

/*
 * Counts the field's characters at the start of the text. It adds them to its variable, within
 * --max-memory, but may leave out those after the first `nwanted`.
 */
bool word_extend(struct run *run, const struct field *field, struct text text, uint64_t nwanted,
                 size_t *count);

/* `rest` begins with the character. */
bool fail_stray(const struct run *run, const struct field *field, struct text rest,
                struct place place);

bool fail_length(const struct run *run, const struct field *field, uint64_t length, uint64_t wanted,
                 struct place place);

#endif
