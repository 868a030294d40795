/* The components that --from, --to and --slice choose: a range for each counter. */
#ifndef REPORTS_WINDOW_H
#define REPORTS_WINDOW_H

#include "games/game.h"

struct window {
    unsigned width;
    struct range ranges[MAX_WIDTH];
    unsigned axes[2]; /* the counters that are x and y */
};

/* Counters get this range, but for those that a slice fixes. */
bool window_open(struct window *window, const struct game *game, struct range range,
                 const char *slice, grundy_error *error);

/* The window of a table. Unless the game lists its components, it needs --to. */
bool window_of_table(struct window *window, const struct game *game,
                     const struct settings *settings, grundy_error *error);

/* How many components it has, or UINT64_MAX if that is more. */
uint64_t window_volume(const struct window *window);

/* Brings its last component into reach, so that a refusal comes before the work. */
bool window_reach(const struct window *window, struct game *game, enum need need,
                  grundy_error *error);

void window_first(const struct window *window, uint64_t *component);

/* The last counter runs fastest. False after the last component, which leads back to the first. */
static inline bool window_next(const struct window *window, uint64_t *component)
{
    for (unsigned i = window->width; i-- > 0; component[i] = window->ranges[i].low)
        if (component[i]++ < window->ranges[i].high)
            return true;
    return false;
}

#endif
