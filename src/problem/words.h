/* What answering and validating share in reading a word. */
#ifndef PROBLEM_WORDS_H
#define PROBLEM_WORDS_H

#include "problem/run.h"

/* Adds characters to the field's variable, within --max-memory. */
static inline bool word_append(struct run *run, const struct field *field, struct text letters)
{
    int64_t *codes =
        array_extend(&run->scope, &run->scope.values[field->slot], letters.nbytes, field->place);
    for (size_t i = 0; codes && i < letters.nbytes; i++)
        codes[i] = (unsigned char)letters.bytes[i];
    return codes;
}

/* `rest` begins with the character. */
bool fail_stray(const struct run *run, const struct field *field, struct text rest,
                struct place place);

bool fail_length(const struct run *run, const struct field *field, uint64_t length, uint64_t wanted,
                 struct place place);

#endif
