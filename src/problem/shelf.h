/*
 * The costly games that a run has ended, kept for the cases that start them again. They are kept,
 * extended and dropped only in the input's order, so the thread count changes no refusal. Other
 * threads take them only to look.
 */
#ifndef PROBLEM_SHELF_H
#define PROBLEM_SHELF_H

#include "games/game.h"

struct shelved;

struct shelf {
    pthread_mutex_t lock;
    struct hash_table keys; /* each with its index in `list` */
    struct buffer list;     /* of pointers to what is shelved, or NULL where it was dropped */
    uint64_t nbytes, max_nbytes;
    uint64_t nkept, nchanges; /* so far */
};

void shelf_open(struct shelf *shelf, const struct settings *settings);

/* All must have been given back. */
void shelf_close(struct shelf *shelf);

/* It rises when a game is kept or dropped. */
static inline uint64_t shelf_version(const struct shelf *shelf)
{
    return __atomic_load_n(&shelf->nchanges, __ATOMIC_ACQUIRE);
}

/* Is this game worth keeping, which would take these steps to make again, and is there room? */
bool shelf_wants(const struct shelf *shelf, const struct game *game, uint64_t nsteps);

/* Takes over a game that it wants. The key is a list of numbers. */
void shelf_keep(struct shelf *shelf, const struct buffer *key, struct game *game, uint64_t nsteps);

/* NULL if there is none. Otherwise it sets *game, which lasts until this is given back. */
struct shelved *shelf_take(struct shelf *shelf, const struct buffer *key, struct game **game);
void shelf_give_back(struct shelf *shelf, struct shelved *shelved, bool may_have_grown);

#endif
