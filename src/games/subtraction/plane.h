/*
 * A plane decides eight values: the first plane 0 to 7, the next 8 to 15, and so on. It keeps a
 * byte for each heap, a mask with the bit for that heap's value, or 0 if the value is another
 * plane's. So a heap's options are an OR of masks, and its own mask is the lowest bit that they
 * leave clear.
 */
#ifndef GAMES_SUBTRACTION_PLANE_H
#define GAMES_SUBTRACTION_PLANE_H

#include "games/heaps/heap_game.h"
#include "games/subtraction/amounts.h"

enum { PLANE_NVALUES = 8, MAX_PLANES = UINT8_MAX / PLANE_NVALUES };

/* What all planes of a table share. */
struct plane_rules {
    const struct kernel *kernel;
    uint32_t *amounts; /* rising */
    size_t namounts;
    size_t below_word, below_chunk, below_row; /* how many amounts are less than each length */
    uint64_t reach;                            /* how many masks a plane must remember */
    uint64_t window_nbytes;
};

struct plane {
    uint8_t least_value;
    uint8_t *window, *next;
    uint64_t age;   /* heaps since the first mask; those before it are no options here */
    size_t nusable; /* the amounts that reach back no further than that */
};

/* For the heaps from `start` to `end`. False for lack of memory. The caller frees `amounts`. */
bool plane_rules_init(struct plane_rules *rules, const struct amounts *amounts, uint64_t start,
                      uint64_t end);

/* False for lack of memory. The caller frees `window`. */
bool plane_open(struct plane *plane, const struct plane_rules *rules, size_t index);

/* Takes in the values of the next heaps, which are known already. */
void plane_recall(struct plane *plane, const uint8_t *values, size_t count);

/*
 * Decides the next heaps, in whole rows. One whose entry in `values` is the plane's least value is
 * still open: it gets its value, or the next plane's least. Returns how many lone options would
 * take as long.
 */
uint64_t plane_fill(struct plane *shared, const struct plane_rules *rules, uint8_t *values,
                    size_t count);

#endif
