/* Pictures of a game's values, as gnuplot scripts with their data. The game must be held. */
#ifndef REPORTS_GNUPLOT_H
#define REPORTS_GNUPLOT_H

#include "output/sink.h"

struct picture {
    const char *title; /* any text; it stays text */
    bool as_svg;
    enum need need;
    struct range range;           /* of heaps, or of both counters on the axes */
    struct period period;         /* of a game on heaps */
    unsigned axes[2];             /* of a vector game */
    uint64_t position[MAX_WIDTH]; /* its other counters */
};

bool gnuplot_heaps(struct sink *script, struct game *game, const struct picture *picture,
                   grundy_error *error);
bool gnuplot_heat_map(struct sink *script, struct game *game, const struct picture *picture,
                      grundy_error *error);

#endif
