/* Fills the search's box at once, for a game all of whose options slide along lines. */
#ifndef GAMES_SEARCH_SLIDE_H
#define GAMES_SEARCH_SLIDE_H

#include "games/game.h"

enum { MAX_SLIDES = 16, SLIDING_RUN = 256 };

/* Options that are a component less some multiples of one step. */
struct slide {
    uint64_t step[MAX_WIDTH];
};

/* The least and the greatest multiple; none if they cross. Those that go below 0 do not count. */
struct multiples {
    int64_t least, most;
};

struct sliding {
    /* Returns how many there are, or 0 if some option is on none. */
    size_t (*list)(const struct game *game, struct slide slides[MAX_SLIDES]);
    /* For up to SLIDING_RUN components from `first` on, in the last counter. NULL for all from 1.
     */
    bool (*find_multiples)(struct game *game, size_t slide, const uint64_t *first, size_t count,
                           struct multiples *multiples, struct meter *meter, grundy_error *error);
};

/* About the steps that it takes to solve all up to this component; UINT64_MAX if it cannot. */
uint64_t slide_cost(const struct game *game, const uint64_t *component);

/* If it fails, what it has solved stays solved, and a search must say what is wrong. */
bool slide_to(struct game *game, const uint64_t *component, struct meter *meter,
              grundy_error *error);

#endif
