/* The built-in game that some move lines amount to, and two ways to prove that they do. */
#ifndef GAMES_RULES_RECOGNISE_LIKENESS_H
#define GAMES_RULES_RECOGNISE_LIKENESS_H

#include "games/octal/rules.h"
#include "games/rules/formula/lines.h"
#include "games/subtraction/amounts.h"
#include "games/vector/rules.h"

/* All zeros is a game without moves. */
struct likeness {
    struct amounts amounts;
    const struct amount_family *family;
    bool is_octal;
    struct octal_rules octal;
    struct buffer vectors; /* of several counters */
};

struct vector {
    int32_t changes[MAX_WIDTH];
};

static inline size_t count_vectors(const struct likeness *likeness)
{
    return likeness->vectors.nbytes / sizeof(struct vector);
}

static inline const struct vector *vector_at(const struct likeness *likeness, size_t index)
{
    return (const struct vector *)buffer_items(&likeness->vectors) + index;
}

/* All that fail here give GRUNDY_OUT_OF_REACH, unless memory is short or the work is cancelled. */
static inline bool fail_unlike(grundy_error *error)
{
    return fail(error, GRUNDY_OUT_OF_REACH, "these lines are no built-in game");
}

/* Adds it unless it is there, and gives its place. */
static inline bool likeness_add_vector(struct likeness *likeness, const struct vector *vector,
                                       size_t *index, grundy_error *error)
{
    for (*index = 0; *index < count_vectors(likeness); ++*index)
        if (!memcmp(vector_at(likeness, *index), vector, sizeof *vector))
            return true;
    if (*index == MAX_MOVES)
        return fail_unlike(error);
    return buffer_append(&likeness->vectors, vector, sizeof *vector) || fail_memory(error);
}

/* shifts.c. A shift is a line that offers the same changes of the counters, whatever those are. */
bool is_shift(const struct move_line *line);
bool likeness_add_shift(struct likeness *likeness, const struct program *program,
                        const struct rule *shift, struct meter *meter, grundy_error *error);

/* NULL unless the line takes just the amounts of some family. */
const struct amount_family *family_of(const struct move_line *line);

/* differences.c. Adds the moves of any lines that automata can read. */
bool likeness_add_lines(struct likeness *likeness, const struct lines *lines);

#endif
