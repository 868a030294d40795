/* Verdicts and plays from what a search has found. */
#ifndef GAMES_SEARCH_SEARCHED_H
#define GAMES_SEARCH_SEARCHED_H

#include "games/search/search.h"

/* For misère play and `--solver table`, in any game that can list its options. */
extern const struct whole_rule searched_rule;

/* In normal play: XORs in the values of some components. False if one is not known. */
static inline bool searched_add_values(const struct game *game, const uint64_t *numbers,
                                       size_t count, uint64_t *sum)
{
    for (size_t i = 0, length = 0; i < count; i += length) {
        length = component_length(game, numbers + i, count - i);
        const uint32_t cell = store_get(&game->searched, numbers + i, length);
        if (!(cell & CELL_KNOWN))
            return false;
        *sum ^= cell & ~CELL_KNOWN;
    }
    return true;
}

/* Of a lone component: 1 for a win, or 0. False if that is not known. */
static inline bool searched_outcome(const struct game *game, const uint64_t *component,
                                    size_t count, uint64_t *wins)
{
    const uint32_t cell = store_get(&game->searched, component, count);
    *wins = !cell_is_loss(cell);
    return cell_has_outcome(cell);
}

/* Did a search stop at this position's first win? */
static inline bool searched_lacks_plays(const struct game *game, const uint64_t *numbers,
                                        size_t count)
{
    return is_one_component(game, numbers, count) &&
           store_get(&game->searched, numbers, count) == CELL_WON;
}

bool fail_unsearched_play(grundy_error *error);

/* These serve as a game_class's functions, for values that no formula gives. */
size_t searched_look_up(const struct game *game, enum need need, const uint64_t *numbers,
                        size_t ncomponents, uint64_t *xors);
bool searched_find_move(const struct game *game, const uint64_t *component, uint64_t target,
                        struct move *move);

#endif
