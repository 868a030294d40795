/*
 * The plain table of a vector game. Moves can raise counters, so a box is not enough: the table
 * holds the positions whose weighted sum is at most a corner's, a region that no move leaves.
 */
#ifndef GAMES_VECTOR_TABLE_H
#define GAMES_VECTOR_TABLE_H

#include "games/vector/rules.h"

struct region {
    unsigned width;
    uint64_t weights[MAX_WIDTH], max_weight;
    uint64_t corner[MAX_WIDTH]; /* the largest that each counter gets */
};

struct vector_table {
    struct region region;
    uint64_t npositions; /* 0 if there is no table */
    uint64_t *ranks;     /* see count_positions */
    uint16_t *entries;   /* value + 1, or 0 until it is known */
};

/* The region around a box. With `trim`, counters that no move raises end where the box does. */
struct region region_around(const struct vector_rules *rules, const uint64_t *corner, bool trim);
bool region_has(const struct region *region, const uint64_t *position);

/* A table needs a rank for each weighted sum, and these have a fixed limit. */
bool region_can_be_ranked(const struct region *region);

/* Counts its positions, as UINT64_MAX if they are too many. False for lack of memory. */
bool region_count(const struct region *region, uint64_t *npositions);

enum room { ROOM_ENOUGH, ROOM_TOO_SMALL, ROOM_UNKNOWN /* for lack of memory to count with */ };

/* Would its table stay within both limits? Adds what counting took to *nsteps. */
enum room region_room(const struct region *region, uint64_t max_positions, uint64_t max_nbytes,
                      uint64_t *nsteps);

/* Computes the part of a region that lies in a box, and whatever that part depends on. The game is
 * charged for it. */
bool vector_table_build(struct vector_table *table, const struct vector_rules *rules,
                        const struct region *region, const uint64_t *corner, struct game *game,
                        grundy_error *error);
void vector_table_free(struct vector_table *table);

uint16_t vector_table_at(const struct vector_table *table, const uint64_t *position);

#endif
