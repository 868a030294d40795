/* What answering and validating share in reading a word. */
#ifndef PROBLEM_WORDS_H
#define PROBLEM_WORDS_H

#include "problem/run.h"

/* A group has no branch on its bytes, so a short word costs the processor few wrong guesses. */
enum { LETTER_GROUP = 16, SHORT_WORD = 2 * LETTER_GROUP };

typedef int8_t byte_group __attribute__((__vector_size__(LETTER_GROUP)));

/* How many bytes of 0 come first. Each other byte has all its bits set. */
static inline size_t zero_bytes(uint64_t bytes)
{
    return (lowest_bit(bytes | UINT64_C(1) << 63) + 1) / 8;
}

/* How many letters begin the group. */
static inline size_t group_count_letters(const struct alphabet *alphabet, const char *group)
{
    byte_group bytes;
    memcpy(&bytes, group, sizeof bytes);
    byte_group strays = ~(byte_group){0};
    for (unsigned i = 0; i < alphabet->nranges; i++)
        strays &= (bytes < (int8_t)alphabet->ranges[i].first) |
                  (bytes > (int8_t)alphabet->ranges[i].last);
    uint64_t halves[2];
    memcpy(halves, &strays, sizeof halves);
    const size_t nfirst = zero_bytes(halves[0]);
    return nfirst + nfirst / 8 * zero_bytes(halves[1]);
}

static inline void group_widen(const char *restrict group, int64_t *restrict codes)
{
    for (size_t i = 0; i < LETTER_GROUP; i++)
        codes[i] = (unsigned char)group[i];
}

/*
 * The shortcut for a word of under SHORT_WORD letters, which begins the text. It sets the field's
 * variable and returns the length, or else 0.
 */
static inline size_t word_take_short(struct run *run, const struct field *field, struct text text)
{
    struct value *value = &run->scope.values[field->slot];
    if (text.nbytes < SHORT_WORD || value->store.capacity < SHORT_WORD * sizeof(int64_t))
        return 0;
    int64_t *codes = buffer_items(&value->store);
    size_t length = group_count_letters(field->alphabet, text.bytes);
    group_widen(text.bytes, codes);
    if (length == LETTER_GROUP) {
        length += group_count_letters(field->alphabet, text.bytes + LETTER_GROUP);
        group_widen(text.bytes + LETTER_GROUP, codes + LETTER_GROUP);
    }
    length %= SHORT_WORD;
    value->store.nbytes = length * sizeof *codes;
    value_use_store(value);
    return length;
}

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
