/* Finds components' values in normal play, from just those that play can reach. */
#ifndef GAMES_CUSTOM_SEARCHER_H
#define GAMES_CUSTOM_SEARCHER_H

#include "games/custom/options.h"
#include "games/custom/store.h"

/* All zeros but the store's width is ready. The rest is kept so that small searches are cheap. */
struct searcher {
    struct store store;
    struct lister lister;
    struct buffer stack;
    uint32_t *marks, stamp; /* by value: the listing that last met it */
    uint64_t nmarks;        /* a power of two above every value */
    uint64_t npushes, max_pushes, nsolved;
};

/* The steps that one search, or one listing of moves, may take. */
uint64_t step_budget(const struct settings *settings);

/* Counts its steps on in searcher->lister.scope.nsteps. What it solves stays solved if it fails. */
bool searcher_run(struct searcher *searcher, const struct rules *rules, const uint64_t *component,
                  const struct settings *settings, grundy_error *error);
void searcher_free(struct searcher *searcher);

#endif
