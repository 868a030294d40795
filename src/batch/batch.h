/* All that it takes to turn numbers into answers. */
#ifndef BATCH_BATCH_H
#define BATCH_BATCH_H

#include "batch/layout.h"
#include "output/answer.h"

struct batch {
    struct game *game;
    struct style style;
    enum query_end end;
};

/* If not, a running XOR is all that an open query needs. */
static inline bool batch_keeps_numbers(const struct batch *batch)
{
    return batch->style.print == PRINT_MOVE || !game_has_sums(batch->game);
}

#endif
