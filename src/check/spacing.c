#include "check/spacing.h"

#include <string.h>

/* What stands for a byte: itself, a letter for a word's first, and 0 for the word's others. */
static char mark_of(char byte, bool *in_word)
{
    bool goes_on = *in_word;
    *in_word = !is_space(byte);
    return (char)(!*in_word ? byte : goes_on ? 0 : 'w');
}

bool spacing_add_given(struct spacing *spacing, const char *bytes, size_t nbytes)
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

void spacing_add_expected(struct spacing *spacing, const char *bytes, size_t nbytes)
{
    for (size_t i = 0; i < nbytes && !spacing->differs; i++) {
        char mark = mark_of(bytes[i], &spacing->expected_in_word);
        spacing->differs = mark && (spacing->ncompared == spacing->given.nbytes ||
                                    spacing->given.bytes[spacing->ncompared++] != mark);
        spacing->nlines += mark == '\n' && !spacing->differs;
    }
}

bool spacing_differs(const struct spacing *spacing)
{
    return spacing->differs || spacing->ncompared < spacing->given.nbytes;
}
