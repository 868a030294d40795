/* Chooses each query of a generated file, in a form small enough to keep whatever its size. */
#ifndef GEN_RANDOM_QUERY_H
#define GEN_RANDOM_QUERY_H

#include "games/game.h"
#include "gen/draw.h"

/* The query's numbers are the next `count` draws, but for a last one that may be chosen. */
struct sketch {
    struct random random;
    uint64_t count;
    bool has_last;
    struct drawn last;
};

struct sketcher {
    struct game *game;
    struct random random;
    struct range counts;
    bool avoid_count;    /* the first line must not look like a count */
    bool steer;          /* outcomes are chosen, not left to chance */
    uint64_t losing_ppb; /* parts per billion */
    struct draw draw;
    struct kernel kernel;
    struct fold fold;
};

enum { BILLION = 1000000000 };

/* Brings every number that can be drawn into the game's reach, if outcomes are steered. */
bool sketcher_prepare(struct sketcher *sketcher, grundy_error *error);

/* A query as chance has it. */
static inline struct sketch sketch_freely(const struct sketcher *sketcher, struct random random)
{
    struct range counts = sketcher->counts;
    uint64_t count = counts.low == counts.high ? counts.low : random_in(&random, counts);
    return (struct sketch){.random = random, .count = count};
}

bool sketch_with_care(const struct sketcher *sketcher, uint64_t index, struct sketch *sketch);

/* False if no position with the wanted outcome turns up. */
static inline bool sketch_query(const struct sketcher *sketcher, uint64_t index,
                                struct sketch *sketch)
{
    if (sketcher->steer || (index == 0 && sketcher->avoid_count)) {
        struct sketch careful;
        bool found = sketch_with_care(sketcher, index, &careful);
        *sketch = careful;
        return found;
    }
    *sketch = sketch_freely(sketcher, random_branch(sketcher->random, index));
    return true;
}

/* The next of the sketch's numbers. It uses the sketch up. */
static inline struct drawn sketch_next(const struct sketcher *sketcher, struct sketch *sketch)
{
    if (--sketch->count == 0 && sketch->has_last)
        return sketch->last;
    return draw_number(&sketcher->draw, &sketch->random);
}

#endif
