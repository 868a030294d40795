/*
 * An index that finds moves faster than a scan does. It is built once long scans have cost about as
 * much as building it will, so a run that asks for few moves, or none, never pays for it.
 *
 * Threads share it under a shared hold: one builds it, and the others scan until it is ready.
 */
#ifndef GAMES_LAZY_INDEX_H
#define GAMES_LAZY_INDEX_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct game;

enum { LONG_SCAN = 32 }; /* steps; no index beats a shorter scan */

/* All zeros is an index that is not built. */
struct lazy_index {
    void *_Atomic block;
    _Atomic uint64_t nscanned;
    atomic_bool has_builder;
};

/* Returns one block from malloc, or NULL for lack of room. Scans then go on, and it is asked again.
 */
typedef void *index_builder(const struct game *game);

/* NULL until it is built. */
static inline void *lazy_index_get(const struct lazy_index *index)
{
    return atomic_load_explicit(&index->block, memory_order_acquire);
}

/* Counts a long scan of `nsteps`, and builds the index if that brings them to its `price`. */
void lazy_index_charge(const struct lazy_index *index, uint64_t nsteps, uint64_t price,
                       index_builder *build, const struct game *game);

/* No other thread may hold the game. */
void lazy_index_drop(struct lazy_index *index);

#endif
