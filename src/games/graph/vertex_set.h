/* Gives each vertex number, however sparse they are, an index in order of first appearance. */
#ifndef GAMES_GRAPH_VERTEX_SET_H
#define GAMES_GRAPH_VERTEX_SET_H

#include "base/buffer.h"

#define NO_VERTEX UINT32_MAX

/* All zeros is an empty set. */
struct vertex_set {
    struct buffer labels; /* by index */
    uint32_t *slots;      /* open addressing; index + 1, or 0 for a free slot */
    unsigned slot_bits;
};

static inline uint32_t *vertex_slot(const struct vertex_set *set, uint64_t label)
{
    const uint64_t *labels = buffer_numbers(&set->labels);
    size_t slot = label * 0x9e3779b97f4a7c15 >> (64 - set->slot_bits);
    while (set->slots[slot] && labels[set->slots[slot] - 1] != label)
        slot = (slot + 1) & (((size_t)1 << set->slot_bits) - 1);
    return &set->slots[slot];
}

static inline uint32_t vertex_index(const struct vertex_set *set, uint64_t label)
{
    return set->slots ? *vertex_slot(set, label) - 1 : NO_VERTEX;
}

/* Returns the index, or NO_VERTEX for lack of memory. */
uint32_t vertex_set_add(struct vertex_set *set, uint64_t label);
void vertex_set_free(struct vertex_set *set);

#endif
