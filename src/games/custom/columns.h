/* An expression for many values of one local at once. */
#ifndef GAMES_CUSTOM_COLUMNS_H
#define GAMES_CUSTOM_COLUMNS_H

#include "games/custom/options.h"

enum { BLOCK_NLANES = 128, SPARE_COLUMNS = 16 };

struct block {
    struct scope *scope;
    uint32_t local; /* its bit; 0 if the scope has the one value */
    struct column column;
    uint64_t count;               /* above BLOCK_NLANES only for linear expressions */
    int64_t (*end)[BLOCK_NLANES]; /* of the room for lanes */
};

bool is_linear_in(const struct expression *expression, uint32_t local);

/*
 * The result may lie in room[0], and later rooms are scratch. `and` and `or` do not stop early
 * here, so with a local, false only means that the lanes must be taken one by one.
 */
bool evaluate_column(const struct block *block, const struct expression *expression,
                     int64_t (*room)[BLOCK_NLANES], struct column *result);

#endif
