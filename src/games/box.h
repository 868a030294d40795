#ifndef GAMES_BOX_H
#define GAMES_BOX_H

#include <stdbool.h>
#include <stdint.h>

/* Steps through the box from 0 to `corner`, last counter fastest. False after the last position. */
static inline bool box_next(unsigned width, const uint64_t *corner, uint64_t *position)
{
    for (unsigned i = width; i-- > 0; position[i] = 0)
        if (position[i]++ < corner[i])
            return true;
    return false;
}

#endif
