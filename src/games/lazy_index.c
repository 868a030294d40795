#include "games/lazy_index.h"

#include <stdlib.h>

void lazy_index_charge(const struct lazy_index *index, uint64_t nsteps, uint64_t price,
                       index_builder *build, const struct game *game)
{
    /* An index changes no answer, so it may be added to a game that is otherwise read-only. */
    struct lazy_index *shared = (struct lazy_index *)index;
    if (atomic_fetch_add(&shared->nscanned, nsteps) + nsteps < price ||
        atomic_exchange(&shared->has_builder, true))
        return;
    shared->block = build(game);
    shared->nscanned = 0;
    shared->has_builder = shared->block != NULL;
}

void lazy_index_drop(struct lazy_index *index)
{
    free(index->block);
    *index = (struct lazy_index){.nscanned = 0};
}
