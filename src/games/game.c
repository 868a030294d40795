#include "games/game.h"

#include <inttypes.h>
#include <stdlib.h>

void *game_allocate(size_t nbytes, const struct game_class *class, const struct settings *settings,
                    grundy_error *error)
{
    static const char *const columns[] = {"n"};
    if (settings->misere && !class->misere_rule) {
        fail(error, GRUNDY_BAD_ARGUMENT,
             "this game has no rule for misère play; leave out --misere");
        return NULL;
    }
    struct game *game = calloc(1, nbytes);
    if (!game) {
        fail_memory(error);
        return NULL;
    }
    /* A steady stream of readers must not keep out the thread that would extend the table. */
    *game = (struct game){.class = class,
                          .settings = *settings,
                          .sum_rule = settings->misere ? class->misere_rule : &xor_rule,
                          .width = 1,
                          .move_length = class->notation->has_parts ? 3 : 2,
                          .columns = columns,
                          .lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP};
    return game;
}

void game_close(struct game *game)
{
    if (!game)
        return;
    if (game->class->destroy)
        game->class->destroy(game);
    lazy_index_drop(&game->move_memo);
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
    double start_seconds = begin_extending(game, threads);
    bool extended = game->class->extend(game, need, component, error);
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
    if (!game->class->extend_box)
        return game_value(game, need, corner, &value, error);
    double start_seconds = begin_extending(game, game->settings.threads);
    bool extended = game->class->extend_box(game, need, corner, error);
    end_extending(game, start_seconds);
    return extended;
}

bool game_modulus(struct game *game, enum need need, uint32_t *modulus, grundy_error *error)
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
    if (!game->sum_rule->gives_values)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "periods are found for normal play; leave out --misere");
    if (!game->class->find_period)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "this game's values have no period to look for; `grundy table` shows them");
    double start_seconds = begin_extending(game, game->settings.threads);
    bool searched = game->class->find_period(game, need, patience, period, error);
    end_extending(game, start_seconds);
    return searched;
}

bool game_can_print(const struct game *game, enum print print, grundy_error *error)
{
    return print != PRINT_GRUNDY || game->sum_rule->gives_values ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "misère play has outcomes and moves, but no values; choose another --print");
}

bool fail_over_budget(grundy_error *error, const char *beyond, uint64_t limit, enum bound bound,
                      const char *no_period)
{
    return fail(error, GRUNDY_OUT_OF_REACH, "%s %" PRIu64 ", and %s; %s", beyond, limit, no_period,
                bound_advice(bound));
}
