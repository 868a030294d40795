/* Runs one input through every reader, kernel and thread count, with chunks of many sizes. */
#ifndef TESTS_DIFFERENTIAL_H
#define TESTS_DIFFERENTIAL_H

#include "sample.h"

struct result {
    struct buffer output;
    grundy_error error; /* all zeros after a success */
    uint64_t nbytes, shortcut_nbytes;
};

/* READER_AUTO stands for bytes in memory, between two unmapped pages. */
struct result evaluate_text(const struct grundy_game *game, const struct settings *settings,
                            const char *bytes, size_t nbytes);

/* Random files must give the oracle's answers and errors; damaged ones, the lexer's alone. */
void compare_with_oracle(const struct oracle *oracle, uint64_t first_seed, uint64_t nsamples);

/* Each vector kernel must answer as the scalar one does, with few look-ups of wide numbers. */
void expect_narrow(const char *game_text, struct settings settings, const struct buffer *input);

#endif
