/* Plain answers on GMP's integers. An oracle shares no code with the program. */
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include "test.h"

#include <gmp.h>

struct oracle {
    const char *game;
    unsigned width;       /* 0 for a game with sums */
    unsigned max_ndigits; /* of the numbers that it takes */
    uint64_t (*value)(const struct oracle *oracle, mpz_t *component);
    /* Spells the least move that gives the component this value, without the heap's index. */
    bool (*move)(const struct oracle *oracle, mpz_t *component, uint64_t target, char *text);
    const void *data;
};

enum { MOVE_TEXT_NBYTES = 128 };

extern const struct oracle wand_oracle, nim_oracle;
extern const int wand_rules[8][4];

/* The closed form of the value, from the residues of a, b, c and d mod 6. */
uint64_t wand_closed_form(uint64_t a, uint64_t b, uint64_t c, uint64_t d);

/* Appends the line that `--print` should give, and returns the position's value. */
uint64_t oracle_answer(const struct oracle *oracle, enum print print, mpz_t *numbers, size_t count,
                       struct buffer *text);

#endif
