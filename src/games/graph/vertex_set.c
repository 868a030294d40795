#include "games/graph/vertex_set.h"

#include <stdlib.h>

static bool widen(struct vertex_set *set)
{
    unsigned slot_bits = set->slots ? set->slot_bits + 1 : 6;
    uint32_t *slots = calloc((size_t)1 << slot_bits, sizeof *slots);
    if (!slots)
        return false;
    free(set->slots);
    set->slots = slots;
    set->slot_bits = slot_bits;
    for (uint32_t index = 0; index < buffer_count(&set->labels); index++)
        *vertex_slot(set, buffer_numbers(&set->labels)[index]) = index + 1;
    return true;
}

uint32_t vertex_set_add(struct vertex_set *set, uint64_t label)
{
    size_t count = buffer_count(&set->labels);
    if ((!set->slots || 2 * count >> set->slot_bits) && !widen(set))
        return NO_VERTEX;
    uint32_t *slot = vertex_slot(set, label);
    if (!*slot && buffer_push(&set->labels, label))
        *slot = (uint32_t)count + 1;
    return *slot - 1;
}

void vertex_set_free(struct vertex_set *set)
{
    buffer_free(&set->labels);
    free(set->slots);
    set->slots = NULL;
}
