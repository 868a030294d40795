#include "reports/window.h"

#include "games/position.h"

static bool parse_slice(const char *text, struct window *window)
{
    unsigned naxes[2] = {0, 0};
    for (unsigned i = 0; i < window->width; i++) {
        uint64_t number = 0;
        if (*text == 'x' || *text == 'y') {
            window->axes[*text - 'x'] = i;
            naxes[*text++ - 'x']++;
        } else if (decimal_take(&text, &number)) {
            window->ranges[i] = (struct range){number, number};
        } else {
            return false;
        }
        if (*text++ != (i + 1 < window->width ? ',' : 0))
            return false;
    }
    return naxes[0] == 1 && naxes[1] == 1;
}

bool window_open(struct window *window, const struct game *game, struct range range,
                 const char *slice, grundy_error *error)
{
    *window = (struct window){game->width, .axes = {0, 1}};
    for (unsigned i = 0; i < game->width; i++)
        window->ranges[i] = range;
    if (*slice && game->width == 1)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--slice is for games of two or more counters; leave it out");
    if (*slice && !parse_slice(slice, window))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--slice needs %u counters: an x, a y, and numbers below 2^64 for the rest, "
                    "like x,y,0,0",
                    game->width);
    return range.low <= range.high ||
           fail(error, GRUNDY_BAD_ARGUMENT, "--from is past --to; swap them");
}

bool window_of_table(struct window *window, const struct game *game,
                     const struct settings *settings, grundy_error *error)
{
    const struct range range = {chosen_number(settings->from, game->class->least_number),
                                chosen_number(settings->to, UINT64_MAX)};
    return window_open(window, game, range, settings->slice, error) &&
           (settings->to.given || game->class->list_components ||
            fail(error, GRUNDY_BAD_ARGUMENT, "say how far the table goes, like --to 100"));
}

uint64_t window_volume(const struct window *window)
{
    uint64_t volume = 1;
    for (unsigned i = 0; i < window->width; i++)
        volume = saturating_multiply(
            volume, saturating_add(window->ranges[i].high - window->ranges[i].low, 1));
    return volume;
}

bool window_reach(const struct window *window, struct game *game, enum need need,
                  grundy_error *error)
{
    uint64_t last[MAX_WIDTH] = {0};
    bool is_cube = true;
    for (unsigned i = 0; i < window->width; i++) {
        last[i] = window->ranges[i].high;
        is_cube &= last[i] == last[0];
    }
    return is_cube ? game_reach(game, game_lone_need(game, need), last[0], error)
                   : position_evaluate(game, last, game->width, need, &(struct position){0}, error);
}

void window_first(const struct window *window, uint64_t *component)
{
    for (unsigned i = 0; i < window->width; i++)
        component[i] = window->ranges[i].low;
}
