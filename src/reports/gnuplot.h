/* Pictures of a game's values, as gnuplot scripts with their data. The game must be held. */
#ifndef REPORTS_GNUPLOT_H
#define REPORTS_GNUPLOT_H

#include "output/sink.h"
#include "reports/window.h"

struct picture {
    struct game *game;
    const char *title; /* any text; it stays text */
    bool as_svg;
    enum need need;
    struct window window;
    struct period period; /* of a game on heaps */
    struct sink *script;
    grundy_error *error;
};

bool gnuplot_heaps(const struct picture *picture);
bool gnuplot_heat_map(const struct picture *picture);

#endif
