/* Lets the built-in game that the lines amount to answer for them. */
#include "games/position.h"
#include "games/rules/rules_game.h"

enum { WARM_UP_ENTRIES = 4096 };

/* Its owner's lock keeps others out, but a game trades its own when it extends. */
static struct game *borrow(struct rules_game *rules)
{
    struct game *builtin = rules->builtin.game;
    game_hold(builtin);
    rules->game.nsteps -= builtin->nsteps;
    return builtin;
}

static bool give_back(struct rules_game *rules, bool has_succeeded)
{
    rules->game.nsteps += rules->builtin.game->nsteps;
    game_release(rules->builtin.game);
    return has_succeeded;
}

bool builtin_judge(const struct game *game, const uint64_t *counters, size_t count, bool *wins)
{
    const struct game *builtin = builtin_of(game);
    struct position position;
    if (!builtin || count % game->width ||
        !position_peek(builtin, counters, count, NEED_OUTCOME, &position))
        return false;
    *wins = position.verdict.wins;
    return true;
}

bool builtin_reach(struct rules_game *rules, enum need need, const uint64_t *counters, size_t count,
                   grundy_error *error)
{
    struct game *builtin = borrow(rules);
    if (builtin->settings.misere)
        return give_back(rules, position_evaluate(builtin, counters, count, NEED_OUTCOME,
                                                  &(struct position){0}, error));
    bool reached = true;
    while (reached && !game_peek(builtin, need, counters, &(uint64_t){0}))
        reached = game_extend(builtin, need, counters, rules->game.threads, error);
    return give_back(rules, reached);
}

/* A number that is folded for an outcome may turn out to be in a sum. So the values' period is
 * used if there is any, and else it is known that none will be found. */
bool builtin_fold(struct rules_game *rules, enum need need, grundy_error *error)
{
    struct game *builtin = borrow(rules);
    uint64_t *modulus = &rules->game.moduli[need];
    if (builtin->settings.misere)
        return give_back(
            rules, game_modulus(builtin, game_lone_need(builtin, NEED_OUTCOME), modulus, error));
    return give_back(rules, game_modulus(builtin, NEED_VALUE, modulus, error) ||
                                (error->status == GRUNDY_OUT_OF_REACH && need == NEED_OUTCOME &&
                                 game_modulus(builtin, need, modulus, error)));
}

bool builtin_find_period(struct rules_game *rules, enum need need, uint64_t patience,
                         struct period *period, grundy_error *error)
{
    struct game *builtin = borrow(rules);
    return give_back(
        rules, game_seek_period(builtin, game_lone_need(builtin, need), patience, period, error));
}

bool builtin_find_details(struct game *game, struct details *details, grundy_error *error)
{
    struct rules_game *rules = (struct rules_game *)game;
    return !builtin_of(game) || give_back(rules, game_details(borrow(rules), details, error));
}

/* Else the search might soon know every position of a long file, and it is slower to ask. */
bool builtin_warm_up(struct game *game, enum need need, grundy_error *error)
{
    struct rules_game *rules = (struct rules_game *)game;
    if (!rules_recognise(rules, FULL_RECOGNITION_STEPS, error))
        return false;
    return !builtin_of(game) || game->settings.misere ||
           builtin_find_period(rules, need, WARM_UP_ENTRIES, &(struct period){0}, error);
}
