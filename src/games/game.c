#include "games/game.h"

#include <inttypes.h>
#include <stdlib.h>

#include "games/search/search.h"

void game_close(struct game *game)
{
    if (!game)
        return;
    if (game->class->destroy)
        game->class->destroy(game);
    lazy_index_drop(&game->move_memo);
    search_free(game);
    pthread_rwlock_destroy(&game->lock);
    free(game);
}

void game_hold(struct game *game)
{
    pthread_rwlock_rdlock(&game->lock);
}

void game_release(struct game *game)
{
    pthread_rwlock_unlock(&game->lock);
}

/* Trades a shared hold for the only one. Returns the time at which it got it. */
static double begin_extending(struct game *game, unsigned threads)
{
    game_release(game);
    pthread_rwlock_wrlock(&game->lock);
    game->threads = threads;
    return machine_seconds();
}

static void end_extending(struct game *game, double start_seconds)
{
    game->nextensions++;
    game->table_seconds += machine_seconds() - start_seconds;
    game_release(game);
    game_hold(game);
}

bool game_extend(struct game *game, enum need need, const uint64_t *component, unsigned threads,
                 grundy_error *error)
{
    if (game->whole_rule && !component && !game->whole_rule->takes_stand_ins)
        return fail(error, GRUNDY_OUT_OF_REACH,
                    "this number is 2^64 or more, which is too large for %s",
                    game->settings.misere ? "misère play of this game" : "this game");
    if (is_cancelled(&game->settings.observer))
        return fail_cancelled(error);
    double start_seconds = begin_extending(game, threads);
    bool extended = game->class->extend(game, need, component, error);
    end_extending(game, start_seconds);
    return extended;
}

bool game_extend_whole(struct game *game, const struct whole_rule *rule, enum need need,
                       const uint64_t *numbers, size_t count, grundy_error *error)
{
    if (is_cancelled(&game->settings.observer))
        return fail_cancelled(error);
    double start_seconds = begin_extending(game, game->settings.threads);
    bool extended = rule->extend(game, need, numbers, count, error);
    end_extending(game, start_seconds);
    return extended;
}

bool game_value(struct game *game, enum need need, const uint64_t *component, uint64_t *value,
                grundy_error *error)
{
    while (!game_peek(game, need, component, value))
        if (!game_extend(game, need, component, game->settings.threads, error))
            return false;
    return true;
}

bool game_reach(struct game *game, enum need need, uint64_t most, grundy_error *error)
{
    uint64_t corner[MAX_WIDTH];
    for (size_t i = 0; i < MAX_WIDTH; i++)
        corner[i] = most;
    uint64_t value = 0;
    if (game->whole_rule)
        return game->whole_rule->judge(game, need, corner, game->width, &(struct verdict){0}) ||
               game_extend_whole(game, game->whole_rule, need, corner, game->width, error);
    if (!game->class->extend_box)
        return game_value(game, need, corner, &value, error);
    double start_seconds = begin_extending(game, game->settings.threads);
    bool extended = game->class->extend_box(game, need, corner, error);
    end_extending(game, start_seconds);
    return extended;
}

bool game_modulus(struct game *game, enum need need, uint64_t *modulus, grundy_error *error)
{
    if (!game->moduli[need] && !game_extend(game, need, NULL, game->settings.threads, error))
        return false;
    *modulus = game->moduli[need];
    return true;
}

bool game_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                 grundy_error *error)
{
    *period = (struct period){0};
    if (!game_has_own_periods(game))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "misère periods are found for octal games; leave out --misere");
    if (!game->class->find_period)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "this game's values have no period to look for; `grundy table` shows them");
    const bool searched = game_seek_period(game, need, patience, period, error);
    if (!game_has_own_periods(period->prover))
        *period = (struct period){
            .prover = game,
            .why_not =
                "misère periods are found for octal games, and from formulas on one counter"};
    return searched;
}

bool game_seek_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                      grundy_error *error)
{
    *period = (struct period){.prover = game};
    if (!game->class->find_period)
        return true;
    double start_seconds = begin_extending(game, game->settings.threads);
    bool searched = game->class->find_period(game, need, patience, period, error);
    end_extending(game, start_seconds);
    return searched;
}

bool game_guess_period(struct game *game, enum need need, struct period *period,
                       grundy_error *error)
{
    if (period->proved || !game->class->guess_period)
        return true;
    double start_seconds = begin_extending(game, game->settings.threads);
    bool searched = game->class->guess_period(game, need, period, error);
    end_extending(game, start_seconds);
    return searched;
}

bool game_warm_up(struct game *game, enum need need, grundy_error *error)
{
    if (!game->class->warm_up)
        return true;
    double start_seconds = begin_extending(game, game->settings.threads);
    bool is_warm = game->class->warm_up(game, need, error);
    end_extending(game, start_seconds);
    return is_warm;
}

bool game_automaton(struct game *game, enum need need, struct proved_automaton *proved,
                    grundy_error *error)
{
    *proved = (struct proved_automaton){.reason = "automata are sought only for move lines"};
    if (!game->class->find_automaton)
        return true;
    double start_seconds = begin_extending(game, game->settings.threads);
    bool hunted = game->class->find_automaton(game, need, proved, error);
    end_extending(game, start_seconds);
    return hunted;
}

bool game_details(struct game *game, struct details *details, grundy_error *error)
{
    *details = (struct details){0};
    if (!game->class->find_details)
        return true;
    double start_seconds = begin_extending(game, game->settings.threads);
    bool found = game->class->find_details(game, details, error);
    end_extending(game, start_seconds);
    return found;
}

bool game_can_print(const struct game *game, enum print print, grundy_error *error)
{
    return print != PRINT_GRUNDY || game_gives_values(game) ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "misère play has outcomes and moves, but no values; choose another --print");
}

bool check_components(const struct game *game, size_t count, grundy_error *error)
{
    return count % game->width == 0 ||
           fail(error, GRUNDY_BAD_INPUT,
                "this position has %zu number%s, but each of its components must have %u", count,
                count == 1 ? "" : "s", game->width);
}

bool fail_over_budget(grundy_error *error, const char *beyond, uint64_t limit, enum bound bound,
                      const char *no_period)
{
    return fail(error, GRUNDY_OUT_OF_REACH, "%s %" PRIu64 ", and %s; %s", beyond, limit, no_period,
                bound_advice(bound));
}
