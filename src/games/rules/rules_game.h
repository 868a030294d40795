/* All that is known of one game of move lines. */
#ifndef GAMES_RULES_RULES_GAME_H
#define GAMES_RULES_RULES_GAME_H

#include "games/rules/formula/hunt.h"
#include "games/rules/rules.h"
#include "games/search/searched.h"

struct rules_game {
    struct game game;
    struct rule_list lines;
    struct program *owned;
    uint64_t captured_nbytes;
    struct scope scope; /* the search's */

    uint64_t refused[MAX_WIDTH]; /* by the last search, if it has this refusal */
    grundy_error refusal;

    struct hunt hunt;
    struct game *scratch; /* the hunt's */
    enum need sought;     /* by the search that is under way */
    bool is_far;          /* no table could reach its component */
};

/* A lone component's outcome serves for a position of that one alone. */
static inline const struct formula *formula_for(const struct game *game, enum need need,
                                                size_t count)
{
    return hunt_formula(&((const struct rules_game *)game)->hunt,
                        count == game->width ? need : NEED_VALUE);
}

/* Under misère play, 1 for a win. The box is quicker than a formula, and that is quicker than the
 * hash table. */
static inline bool rules_value(const struct game *game, const struct formula *formula,
                               const uint64_t *component, uint64_t *value)
{
    const uint32_t *cell = store_boxed(&game->searched, component, game->width);
    if (formula && !(cell && *cell & CELL_KNOWN) && formula_value(formula, component, value))
        return true;
    *value = 0;
    return searched_add_values(game, component, game->width, value);
}

/* rules.c. Goes on with the hunt for a formula, up to this many steps in all. */
bool rules_hunt(struct game *game, enum need need, uint64_t allowance, grundy_error *error);

/* moves.c */
bool rules_offer_options(struct game *game, const uint64_t *component,
                         const struct option_taker *taker, struct meter *meter,
                         grundy_error *error);
bool rules_each_option(const struct game *game, const uint64_t *component, size_t count,
                       struct play_visitor visitor, grundy_error *error);
each_play_fn rules_each_play;
extern const struct notation rules_notation;

/* pattern.c */
bool rules_find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                       grundy_error *error);

#endif
