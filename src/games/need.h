#ifndef GAMES_NEED_H
#define GAMES_NEED_H

#include <stdint.h>

/* A lone component's outcome may be in reach where its value is not. */
enum need {
    NEED_VALUE,
    NEED_OUTCOME /* any nonzero "value" for a win; not to be added to others */
};

static inline uint64_t value_for(enum need need, uint64_t value)
{
    return need == NEED_VALUE ? value : value != 0;
}

static inline const char *need_name(enum need need)
{
    return need == NEED_VALUE ? "grundy" : "outcome";
}

#endif
