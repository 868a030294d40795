/* All that is known of one game of move lines. */
#ifndef GAMES_RULES_RULES_GAME_H
#define GAMES_RULES_RULES_GAME_H

#include "games/rules/formula/hunt.h"
#include "games/rules/recognise/recognise.h"
#include "games/rules/rules.h"
#include "games/search/searched.h"

/* Runs lines on arrays for those who know them only as keys. */
struct packer {
    struct buffer array, keys;
    struct scope *scope;
    const struct option_taker *taker;
};

struct rules_game {
    struct game game;
    struct rule_list lines;
    struct program *owned;
    uint64_t captured_nbytes;
    struct scope scope; /* the search's */
    struct packer packer;

    uint64_t refused[MAX_WIDTH]; /* by the last search, if it has this refusal */
    grundy_error refusal;

    struct builtin builtin;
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

/* NULL unless the lines have been recognised. */
static inline const struct game *builtin_of(const struct game *game)
{
    return ((const struct rules_game *)game)->builtin.game;
}

static inline bool rules_recognise(struct rules_game *rules, uint64_t allowance,
                                   grundy_error *error)
{
    return recognise(&rules->builtin, &rules->lines, &rules->game, allowance, error);
}

/* builtin.c. The first gives the outcome of a misère position, if the built-in game knows it. */
bool builtin_judge(const struct game *game, const uint64_t *counters, size_t count, bool *wins);
bool builtin_find_details(struct game *game, struct details *details, grundy_error *error);
bool builtin_warm_up(struct game *game, enum need need, grundy_error *error);

/* These need the built-in game. The first is for a component, or in misère play a position. */
bool builtin_reach(struct rules_game *rules, enum need need, const uint64_t *counters, size_t count,
                   grundy_error *error);
bool builtin_fold(struct rules_game *rules, enum need need, grundy_error *error);
bool builtin_find_period(struct rules_game *rules, enum need need, uint64_t patience,
                         struct period *period, grundy_error *error);

/* The same as rules_value, from whoever knows it. */
static inline bool rules_peek(const struct game *game, enum need need, const uint64_t *component,
                              uint64_t *value)
{
    const struct game *builtin = builtin_of(game);
    bool wins = false;
    if (builtin && !game->settings.misere && game_peek(builtin, need, component, value))
        return true;
    if (builtin && game->settings.misere && builtin_judge(game, component, game->width, &wins)) {
        *value = wins;
        return true;
    }
    return rules_value(game, formula_for(game, need, game->width), component, value) ||
           (game->has_first_wins && (need == NEED_OUTCOME || game->settings.misere) &&
            searched_outcome(game, component, game->width, value));
}

/* reach.c. These serve the game's class and its whole rule. */
bool rules_extend(struct game *game, enum need need, const uint64_t *component,
                  grundy_error *error);
bool rules_extend_sum(struct game *game, enum need need, const uint64_t *counters, size_t count,
                      grundy_error *error);
bool rules_outrun_search(struct game *game, uint64_t nsteps);
void rules_close_scratch(struct rules_game *rules);
extern const struct whole_rule rules_plays_rule;

static inline bool is_misere_sum(const struct game *game, size_t count)
{
    return game->settings.misere && count != game->width;
}

/* Goes on with the hunt for a formula, up to this many steps in all. */
bool rules_hunt(struct game *game, enum need need, uint64_t allowance, grundy_error *error);

/* moves.c */
/* The scope in which a search runs the lines. NULL for lack of memory. */
struct scope *rules_scope(struct game *game, const struct option_taker *taker, struct meter *meter,
                          grundy_error *error);
bool rules_offer_options(struct game *game, const uint64_t *component,
                         const struct option_taker *taker, struct meter *meter,
                         grundy_error *error);
bool rules_each_option(const struct game *game, const uint64_t *component, size_t count,
                       struct play_visitor visitor, grundy_error *error);
each_play_fn rules_each_play;

/* Is it one of the position's winning plays? Its components may be put in another order. */
bool rules_play_wins(const struct game *game, const struct position *position, struct play play,
                     uint64_t *after);

/* packer.c. The first shows the scope's taker the keys of a key's options. */
bool packer_run(struct packer *packer, const struct rule_list *lines, struct scope *scope,
                const uint64_t *key);
void packer_free(struct packer *packer);

/* arrays.c */
extern const struct whole_rule arrays_rule, arrays_plays_rule;
extern const struct notation arrays_notation;

/* notation.c */
void rules_spell(const struct game *game, struct play play, struct spelling *spelling);
extern const struct notation rules_notation;

/* pattern.c */
bool rules_find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                       grundy_error *error);
bool rules_guess_period(struct game *game, enum need need, struct period *period,
                        grundy_error *error);

#endif
