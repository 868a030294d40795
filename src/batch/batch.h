/* What is the same for every query of a file. */
#ifndef BATCH_BATCH_H
#define BATCH_BATCH_H

#include "batch/layout.h"
#include "output/answer.h"

struct batch {
    struct game *game;
    struct style style;
    enum query_end end;
    enum need lone_need; /* of a position that is one component */
    unsigned threads;    /* that may extend the game's tables */
    struct until until;
    uint64_t header_width;  /* that no query may pass, or 0 */
    bool may_end_with_mark; /* an empty last query could be meant as one */
    /* A search's budget depends on what came before, so a thread that runs ahead starts none. */
    bool only_looks;
};

static inline struct batch batch_of(struct game *game, const struct style *style,
                                    enum query_end end, const struct settings *settings)
{
    return (struct batch){.game = game,
                          .style = *style,
                          .end = end,
                          .lone_need = game_lone_need(game, need_of_print(style->print)),
                          .threads = settings->threads,
                          .until = settings->until};
}

static inline bool batch_allows_width(const struct batch *batch, uint64_t count)
{
    return !batch->header_width || count <= batch->header_width;
}

/* If not, its sum is all that an open query needs. */
static inline bool batch_keeps_numbers(const struct batch *batch)
{
    return batch->style.print == PRINT_MOVE || batch->style.print == PRINT_MOVE_COUNT ||
           !game_adds_numbers(batch->game);
}

/* What a component is looked up for, if it may turn out to be its position's only one, or not. */
static inline enum need batch_need(const struct batch *batch, bool may_be_lone)
{
    return may_be_lone || !game_adds_numbers(batch->game) ? batch->lone_need : NEED_VALUE;
}

#endif
